//! Processes on Windows: a job object each, and a thread for each pipe.

use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetCurrentProcess, OpenProcess, PROCESS_QUERY_INFORMATION,
    PROCESS_SUSPEND_RESUME, PROCESS_VM_READ,
};

use super::{Activity, CHUNK_BYTES, Stream, spawn_piped};

// The standard library keeps a child's thread handle to itself, which rules out `ResumeThread`.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtSuspendProcess(process: HANDLE) -> i32;
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// An empty chunk marks the end of its stream.
type Chunk = (Stream, Vec<u8>);

pub struct Process {
    child: Child,
    job: Job,
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<Chunk>,
    closed: bool,
    suspended: Vec<OwnedHandle>,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        join_a_job_ourselves();
        let job = Job::new()?;
        // Suspended, it cannot start a child outside the job. Its own group spares it our Ctrl-C.
        let mut child = spawn_piped(command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP))?;
        let (sender, chunks) = mpsc::sync_channel(64);
        child.stdout.take().into_iter().for_each(|pipe| forward(pipe, Stream::Output, sender.clone()));
        child.stderr.take().into_iter().for_each(|pipe| forward(pipe, Stream::Errors, sender.clone()));
        let process = Self {
            input: child.stdin.take().map(feed),
            child,
            job,
            chunks,
            closed: false,
            suspended: Vec::new(),
        };
        process.job.add(process.child.as_raw_handle())?;
        // SAFETY: the handle is open, and has full access since we created the process.
        let status = unsafe { NtResumeProcess(process.child.as_raw_handle()) };
        if status < 0 { Err(io::Error::other(format!("cannot resume it: {status:#x}"))) } else { Ok(process) }
    }

    /// Never waits. A process that has stopped reading shows itself by not answering.
    pub fn write(&mut self, bytes: &[u8]) {
        if let Some(input) = &self.input {
            _ = input.send(bytes.to_vec());
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn read(&mut self, patience: Duration, mut sink: impl FnMut(Stream, &[u8])) -> Activity {
        let mut activity = Activity::Quiet;
        match self.chunks.recv_timeout(patience) {
            Ok((stream, bytes)) if bytes.is_empty() => self.closed |= stream == Stream::Output,
            Ok((stream, bytes)) => {
                sink(stream, &bytes);
                activity = Activity::Wrote;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(patience),
        }
        if self.closed { Activity::Closed } else { activity }
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    pub fn set_suspended(&mut self, is_suspended: bool) {
        for process in self.suspended.drain(..) {
            // SAFETY: the handle is open, with the right to resume.
            unsafe { NtResumeProcess(process.as_raw_handle()) };
        }
        for id in self.job.members().into_iter().filter(|_| is_suspended) {
            // SAFETY: the call takes only numbers.
            if let Ok(process) = own(unsafe { OpenProcess(PROCESS_SUSPEND_RESUME, 0, id) }) {
                // SAFETY: the handle is open, with the right to suspend.
                unsafe { NtSuspendProcess(process.as_raw_handle()) };
                self.suspended.push(process);
            }
        }
    }

    pub fn peak_memory(&self) -> Option<u64> {
        self.job.members().into_iter().filter_map(peak_working_set).reduce(|a, b| a + b)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // SAFETY: the job's handle is open.
        unsafe { TerminateJobObject(self.job.0.as_raw_handle(), 1) };
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn forward(mut pipe: impl Read + Send + 'static, stream: Stream, sender: SyncSender<Chunk>) {
    thread::spawn(move || {
        let mut chunk = vec![0; CHUNK_BYTES];
        loop {
            let count = pipe.read(&mut chunk).unwrap_or(0);
            if sender.send((stream, chunk[..count].to_vec())).is_err() || count == 0 {
                return;
            }
        }
    });
}

fn feed(mut pipe: impl Write + Send + 'static) -> Sender<Vec<u8>> {
    let (sender, receiver) = mpsc::channel::<Vec<u8>>();
    thread::spawn(move || receiver.iter().try_for_each(|bytes| pipe.write_all(&bytes)));
    sender
}

/// Covers the moment between an engine's creation and its joining its own job.
fn join_a_job_ourselves() {
    static OURS: OnceLock<Option<Job>> = OnceLock::new();
    // SAFETY: `GetCurrentProcess` has no preconditions.
    OURS.get_or_init(|| Job::new().ok().filter(|job| job.add(unsafe { GetCurrentProcess() }).is_ok()));
}

/// Its processes die when the handle closes, as it does however this program ends.
struct Job(OwnedHandle);

impl Job {
    fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null.
        let job = Self(own(unsafe { CreateJobObjectW(ptr::null(), ptr::null()) })?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second flag keeps a crashed engine from waiting on an error dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the pointer and the size describe the structure that this class takes.
        check(unsafe {
            SetInformationJobObject(job.0.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(job)
    }

    fn add(&self, process: HANDLE) -> io::Result<()> {
        // SAFETY: the call checks its handles and touches no memory of ours.
        check(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) })
    }

    fn members(&self) -> Vec<u32> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one id.
        #[repr(C)]
        #[derive(Default)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; 32],
        }

        let mut list = List::default();
        let (job, class, size) =
            (self.0.as_raw_handle(), JobObjectBasicProcessIdList, size_of::<List>() as u32);
        // SAFETY: the pointer and the size describe the structure that this class fills.
        unsafe { QueryInformationJobObject(job, class, (&raw mut list).cast(), size, ptr::null_mut()) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }
}

/// Memory as Piskvork measures it.
fn peak_working_set(id: u32) -> Option<u64> {
    // SAFETY: the call takes only numbers.
    let process = own(unsafe { OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, 0, id) }).ok()?;
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer and the size describe `counters`.
    check(unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &raw mut counters, size) }).ok()?;
    Some(counters.PeakWorkingSetSize as u64)
}

/// Takes over a handle that a system call has just returned.
fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null()).into())?;
    // SAFETY: the handle is new, so nothing else will close it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
