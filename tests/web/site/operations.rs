//! Running a site: backups, stopping, the log, and slow clients.

use std::fs;
use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::*;

#[test]
fn a_backup_made_while_games_go_on_restores_the_site() {
    let server = start();
    let [ann, bob, cat] = users(&server, ["ann", "bob", "cat"]);
    let mut finished = Match::start(&ann, &bob, json!({ "rated": true }));
    finished.play("h8h9");
    finished.second.order(resign("second"));
    let mut running = Match::start(&ann, &bob, json!({ "limit": clock(3_600_000) }));
    running.play("h8h9");

    let folder = TempDir::new().unwrap();
    let copy = folder.path().join("fivefold.sqlite");
    let back_up = |data: &Path| {
        fivefold().args(["backup", "--data"]).arg(data).arg("--out").arg(&copy).output().unwrap()
    };
    assert!(String::from_utf8_lossy(&back_up(folder.path()).stderr).contains("there is no fivefold.sqlite"));
    let (mut study, is_copied) = (Tab::open(&cat, &cat.new_study("renju", "h8")), AtomicBool::new(false));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for number in (0..200).take_while(|_| !is_copied.load(Ordering::Relaxed)) {
                let label = json!({ "kind": "label", "node": 1, "point": "a1", "text": number.to_string() });
                assert_eq!(study.edit(label), "done");
            }
        });
        assert!(back_up(server.folder.path()).status.success());
        is_copied.store(true, Ordering::Relaxed);
    });
    running.play("i8");
    let bytes = fs::read(&copy).unwrap();
    assert!(!back_up(server.folder.path()).status.success() && fs::read(&copy).unwrap() == bytes);

    let restored = start_in(folder, serve_command);
    let [ann, bob] = ["ann", "bob"].map(|name| restored.with(format!("cookie: fivefold={name}")));
    assert_eq!(restored.get("users/ann").json()["ratings"][0]["rating"]["rating"], 1662);
    let mut resumed = Match::open(&ann, &bob, &running.id);
    resumed.play("j8");
    assert_eq!(resumed.second.moves(), "h8h9j8");
}

#[cfg(unix)]
#[test]
fn a_request_to_terminate_stores_the_clocks_and_the_log_holds_no_secret() {
    use std::os::unix::fs::PermissionsExt;

    let mut server = start();
    let [ann, bob] = users(&server, ["ann", "bob"]);
    assert_eq!(server.with("x-forwarded-for: 192.0.2.5".into()).get("health").json(), "ok");
    let mut game = Match::start(&ann, &bob, json!({ "limit": clock(3_600_000) }));
    game.play("h8h9");
    std::thread::sleep(std::time::Duration::from_millis(500));
    game.catch_up();
    assert!(Command::new("kill").arg(server.process.id().to_string()).status().unwrap().success());
    let mut log = String::new();
    server.process.stdout.take().unwrap().read_to_string(&mut log).unwrap();
    assert!(server.process.wait().unwrap().success());
    assert!(
        log.contains(" 192.0.2.5 GET /api/health 200 ") && log.contains(" POST /api/offers/ID/accept 200 "),
        "{log}"
    );
    let mode = fs::metadata(server.folder.path().join("fivefold.sqlite")).unwrap().permissions().mode();
    assert_eq!(mode & 0o077, 0);

    server.restart();
    let again = Tab::open(&ann, &game.id);
    assert!(again.game()["paused"] == "away" && again.clock("first") <= game.first.clock("first"));
}

#[test]
fn it_listens_on_loopback_and_a_second_server_leaves_the_folder_alone() {
    let server = start();
    assert!(server.address().starts_with("127.0.0.1:"));
    let second = serve_command(server.folder.path(), "0").output().unwrap();
    assert!(!second.status.success() && String::from_utf8_lossy(&second.stderr).contains("another server"));
}

#[test]
fn clients_that_stall_are_cut_off() {
    let server = start();
    let head =
        "POST /api/sign-in HTTP/1.1\r\nhost: a\r\norigin: http://a\r\ncontent-type: application/json\r\n";
    let stalled =
        [String::new(), head.to_owned(), format!("{head}content-length: 99\r\n\r\n{{")].map(|start| {
            let mut stream = server.connect().unwrap();
            stream.write_all(start.as_bytes()).unwrap();
            stream
        });
    for mut stream in stalled {
        assert!(stream.read_to_end(&mut Vec::new()).is_ok(), "the server hangs up first");
    }
}
