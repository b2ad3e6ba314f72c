//! How much memory the program may use.

use anyhow::{Result, bail};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
use zombie_dice::Rules;
use zombie_dice::table::Cost;

/// Refuses rules whose turn would not fit.
pub fn check(rules: &Rules) -> Result<()> {
    const MB: u64 = 1_000_000;
    let needed = Cost::graph_bytes(rules)? / MB;
    // Asking the system would add to the time of every small question.
    match (needed > 32).then(usable).flatten().map(|usable| usable / MB) {
        Some(usable) if usable < needed => {
            bail!(
                "a turn under these rules takes about {needed} MB, and only {usable} MB of memory can be used"
            )
        }
        _ => Ok(()),
    }
}

/// The least of what is free, what this process's control group allows and what `ulimit -v` does.
pub fn usable() -> Option<u64> {
    let free = System::new().ok().map(|mut system| {
        system.refresh_memory();
        system.available_memory().min(own_group_limit(&mut system).unwrap_or(u64::MAX))
    });
    let free = free.filter(|&bytes| bytes > 0);
    #[cfg(target_os = "linux")]
    let free = free.into_iter().chain(rlimit::Resource::AS.get_soft().ok()).min();
    free
}

/// `System::cgroup_limits` reads the root group, whose limit is not that of a service or a batch job.
fn own_group_limit(system: &mut System) -> Option<u64> {
    let own = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, ProcessRefreshKind::nothing());
    Some(system.process(own)?.cgroup_limits()?.total_memory)
}
