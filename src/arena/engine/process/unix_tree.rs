//! The memory of a process and its descendants, where the system tells.

/// The process and all its descendants.
#[cfg(target_os = "linux")]
pub fn members(root: i32) -> Vec<i32> {
    let mut members = vec![root];
    let mut visited = 0;
    while let Some(&id) = members.get(visited) {
        if let Ok(tasks) = procfs::process::Process::new(id).and_then(|process| process.tasks()) {
            for task in tasks.flatten() {
                members.extend(task.children().unwrap_or_default().into_iter().map(u32::cast_signed));
            }
        }
        visited += 1;
    }
    members
}

#[cfg(not(target_os = "linux"))]
pub fn members(root: i32) -> Vec<i32> {
    vec![root]
}

/// The most resident memory that the process has had, in bytes.
#[cfg(target_os = "linux")]
pub fn peak_memory(id: i32) -> Option<u64> {
    Some(procfs::process::Process::new(id).ok()?.status().ok()?.vmhwm? << 10)
}

/// The largest footprint that the process has had, in bytes.
#[cfg(target_os = "macos")]
pub fn peak_memory(id: i32) -> Option<u64> {
    let mut usage = std::mem::MaybeUninit::<libc::rusage_info_v4>::zeroed();
    // SAFETY: the buffer is of the flavour asked for, and holds only integers, for which zero is valid.
    unsafe {
        let status = libc::proc_pid_rusage(id, libc::RUSAGE_INFO_V4, usage.as_mut_ptr().cast());
        (status == 0).then(|| usage.assume_init().ri_lifetime_max_phys_footprint)
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn peak_memory(_: i32) -> Option<u64> {
    None
}
