use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

use fivefold::record::{self, GameRecord, ReadOptions};
use serde_json::Value;
use tempfile::TempDir;

pub const FIVEFOLD: &str = env!("CARGO_BIN_EXE_fivefold");

/// Built here and not as a target of the package, so that `cargo install` never sees it.
pub static MOCK: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    include_str!("mock.rs").hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let program = folder.join(format!("mock-{:x}{}", hasher.finish(), env::consts::EXE_SUFFIX));
    if !program.exists() {
        let build = TempDir::new_in(folder).unwrap();
        let draft = build.path().join(format!("mock-{}.exe", process::id()));
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/arena/mock.rs");
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        succeed(rustc.args(["--edition=2024", "-Cstrip=symbols", source, "-o"]).arg(&draft));
        // A link never replaces the copy that another test process is already running.
        _ = fs::hard_link(draft, &program);
    }
    program
});

/// The `--engine` flag for a mock, quoted for [`Lab::command`].
pub fn mock(name: &str, arguments: &str) -> String {
    let value = format!("{name}=\"{}\" {arguments}", MOCK.display());
    format!("--engine {}", shlex::try_quote(&value).unwrap())
}

/// Two mocks, `a` and `b`.
pub fn mocks(a: &str, b: &str) -> String {
    format!("{} {}", mock("a", a), mock("b", b))
}

/// A scratch folder to run commands in.
pub struct Lab(TempDir);

impl Lab {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        let mut files: Vec<_> = fs::read_dir(self.path(folder)).unwrap().map(|f| f.unwrap().path()).collect();
        files.sort();
        files
    }

    /// A program with arguments as a shell would split them.
    pub fn program(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.program(FIVEFOLD, arguments)
    }

    /// A tournament into `out`, unless told otherwise with time enough for any loaded machine.
    pub fn tournament(&self, arguments: &str) -> Command {
        let unless = |flag: &str, value: &str| {
            if arguments.contains(flag) { String::new() } else { format!("{flag} {value}") }
        };
        self.command(&format!(
            "tournament {arguments} {} {} {}",
            unless("--out", "out"),
            unless("--tolerance", "30s"),
            unless("--pause", "0s")
        ))
    }

    /// Plays a tournament and returns its results.
    pub fn play(&self, arguments: &str) -> Value {
        succeed(&mut self.tournament(arguments));
        self.results("out")
    }

    pub fn results(&self, folder: &str) -> Value {
        serde_json::from_str(&self.read(&format!("{folder}/results.json"))).unwrap()
    }
}

fn text(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

/// Everything that a command wrote, given that it succeeded.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", text(&output));
    text(&output)
}

/// Checks that a command fails without a panic, and says each of these things.
#[track_caller]
pub fn fail(command: &mut Command, expected: &[&str]) {
    let output = command.output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{}: {}", output.status, text(&output));
    assert_holds(&text(&output), expected);
}

#[track_caller]
pub fn assert_holds(text: &str, expected: &[&str]) {
    for part in expected {
        assert!(text.contains(part), "{part:?} is missing from:\n{text}");
    }
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !condition() {
        assert!(Instant::now() < deadline, "waited in vain");
        thread::sleep(Duration::from_millis(5));
    }
}

pub fn records(path: &Path) -> Vec<GameRecord> {
    let collection = record::read(&fs::read(path).unwrap(), &ReadOptions::default()).unwrap();
    collection.games.into_iter().map(Result::unwrap).collect()
}

pub fn games(results: &Value) -> &[Value] {
    results["games"].as_array().unwrap()
}

/// Results without what depends on the machine: times and memory.
pub fn without_measurements(mut value: Value) -> Value {
    const MEASURED: [&str; 5] = ["ms", "peak_memory", "finished", "late", "late_replies"];
    match &mut value {
        Value::Object(fields) => {
            fields.retain(|key, _| !key.ends_with("_ms") && !MEASURED.contains(&key.as_str()));
            fields.values_mut().for_each(|field| *field = without_measurements(field.take()));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| *item = without_measurements(item.take())),
        _ => {}
    }
    value
}
