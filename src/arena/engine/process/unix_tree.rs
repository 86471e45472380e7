//! A process's descendants and their memory, where the system tells.

use std::fs;

/// The process and, where there is a Linux `/proc`, all its descendants.
pub fn members(root: u32) -> Vec<u32> {
    let mut members = vec![root];
    let mut visited = 0;
    while let Some(id) = members.get(visited) {
        for task in fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(task.path().join("children")).unwrap_or_default();
            members.extend(children.split_whitespace().filter_map(|child| child.parse::<u32>().ok()));
        }
        visited += 1;
    }
    members
}

/// The most resident memory that the process has had, in bytes.
#[cfg(not(target_os = "macos"))]
pub fn peak_memory(id: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

/// The largest footprint that the process has had, in bytes.
#[cfg(target_os = "macos")]
pub fn peak_memory(id: u32) -> Option<u64> {
    let mut usage = std::mem::MaybeUninit::<libc::rusage_info_v4>::zeroed();
    // SAFETY: the buffer is of the flavour asked for, and holds only integers, for which zero is valid.
    unsafe {
        let status = libc::proc_pid_rusage(id.cast_signed(), libc::RUSAGE_INFO_V4, usage.as_mut_ptr().cast());
        (status == 0).then(|| usage.assume_init().ri_lifetime_max_phys_footprint)
    }
}
