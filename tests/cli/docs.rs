//! The commands in the README and the manual, run as they are written.

use std::path::Path;

use crate::Desk;

fn page(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

/// In a `console` block, each `$ zombie-dice` line must work, and print the lines under it if there are any.
#[test]
fn every_console_block_is_what_the_program_prints() {
    let mut commands = 0;
    for name in [
        "README.md",
        "docs/asking.md",
        "docs/tables.md",
        "docs/strategies.md",
        "docs/at-the-table.md",
        "docs/expansions.md",
        "docs/players.md",
        "docs/json.md",
    ] {
        let desk = Desk::new();
        std::fs::create_dir(desk.path("docs")).unwrap();
        for block in
            page(name).split("```console").skip(1).map(|rest| rest.split("```").next().unwrap().to_owned())
        {
            for step in block.split("\n$ zombie-dice ").skip(1) {
                let (command, printed) = step.split_once('\n').unwrap_or((step, ""));
                let run = desk.run(command).ok();
                assert!(
                    printed.trim().is_empty() || run.out.trim() == printed.trim(),
                    "{name}: {command}\n{}",
                    run.out
                );
                commands += 1;
            }
        }
        if name == "README.md" {
            assert!(
                desk.read("docs/boundary.svg") == page("docs/boundary.svg"),
                "the README's chart is stale"
            );
        }
    }
    assert!(commands >= 10);
}

#[test]
fn the_readmes_first_command_works() {
    let readme = page("README.md");
    let command = readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    Desk::new().run(command).ok().says("These chances are exact.");
}
