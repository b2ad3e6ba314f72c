//! How much memory a program may use.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// In bytes, the least of what is free, what this process's control group allows and what `ulimit -v` does.
pub fn usable_memory() -> Option<u64> {
    let free = System::new().ok().map(|mut system| {
        system.refresh_memory();
        system
            .available_memory()
            .min(own_group_limit(&mut system).unwrap_or(u64::MAX))
    });
    let free = free.filter(|&bytes| bytes > 0);
    #[cfg(target_os = "linux")]
    let free = free
        .into_iter()
        .chain(rlimit::Resource::AS.get_soft().ok())
        .min();
    free
}

/// `System::cgroup_limits` reads the root group, whose limit is not that of a service or a batch job.
fn own_group_limit(system: &mut System) -> Option<u64> {
    let own = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[own]),
        false,
        ProcessRefreshKind::nothing(),
    );
    Some(system.process(own)?.cgroup_limits()?.total_memory)
}
