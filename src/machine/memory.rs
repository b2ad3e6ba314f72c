//! How much memory a program may use.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// In bytes, the least of what is free, what this process's control group allows and what `ulimit -v` leaves.
pub fn usable_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let own = sysinfo::get_current_pid().ok();
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(own.as_slice()),
        false,
        ProcessRefreshKind::nothing().with_memory(),
    );
    let process = own.and_then(|own| system.process(own));

    let free = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    // `System::cgroup_limits` reads the root group, whose limit is not that of a service or a batch job.
    let of_the_group = process.and_then(|process| Some(process.cgroup_limits()?.total_memory));
    let addresses = addresses_left(process.map_or(0, sysinfo::Process::virtual_memory));
    [free, of_the_group, addresses].into_iter().flatten().min()
}

/// What `ulimit -v` leaves to a process that has mapped so many bytes.
#[cfg(target_os = "linux")]
fn addresses_left(mapped: u64) -> Option<u64> {
    /// The C library reserves this for each thread's heap, and only that thread can use it.
    const BYTES_A_THREAD: u64 = 64 << 20;
    let left = rlimit::Resource::AS.get_soft().ok()?.saturating_sub(mapped);
    let threads = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    Some(left - (threads * BYTES_A_THREAD).min(left / 2))
}

#[cfg(not(target_os = "linux"))]
fn addresses_left(_mapped: u64) -> Option<u64> {
    None
}
