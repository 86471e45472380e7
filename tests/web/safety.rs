use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use fivefold::web::limits;
use tungstenite::client::IntoClientRequest;

use crate::client::Client;
use crate::server::{Server, play_command};
use crate::tab::Tab;

#[test]
fn the_page_is_served_on_loopback_and_runs_only_its_own_scripts() {
    let server = Server::start();
    assert!(server.address().starts_with("127.0.0.1:"));
    let page = server.send("GET /", "");
    assert!(page.text().contains("<title>Fivefold</title>"));
    assert!(page.head.contains("content-security-policy: default-src 'self'"));
    assert!(server.send("GET /board_view/board-view.js", "").head.contains("javascript"));
    for outside in ["/mod.rs", "/../mod.rs", "/board_view/../lib.rs"] {
        assert_eq!(server.send(&format!("GET {outside}"), "").status, 404);
    }
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let server = Server::start();
    let status = |request, headers: &[&str]| server.send_with(request, headers, b"").unwrap().status;
    let own = "host: localhost:1";
    assert_eq!(status("GET /api/entries", &[own, "origin: http://localhost:1"]), 200);
    assert_eq!(status("GET /", &[own, "sec-fetch-site: cross-site"]), 200);
    assert_eq!(status("GET /", &["host: elsewhere.example"]), 403);
    for header in [
        "origin: http://elsewhere.example",
        "origin: http://localhost:2",
        "origin: null",
        "sec-fetch-site: same-site",
    ] {
        assert_eq!(status("GET /api/entries", &[own, header]), 403, "{header}");
    }
    let mut request = format!("ws://{}/api/entries/0123456789abcdef/socket", server.address())
        .into_client_request()
        .unwrap();
    request.headers_mut().insert("origin", "http://elsewhere.example".parse().unwrap());
    let error = tungstenite::client(request, server.connect().unwrap()).unwrap_err();
    assert!(error.to_string().contains("403"), "{error}");
}

#[test]
fn requests_are_read_up_to_their_limits() {
    let server = Server::start();
    let question = r#"{"rule":"renju","size":"15","moves":[]}"#;
    for (request, start, limit) in [
        ("POST /api/explore", question, limits::REQUEST_BYTES),
        ("POST /api/import", "h8", limits::LOCAL.file_bytes),
    ] {
        let status =
            |length: usize| server.send(request, start.to_owned() + &" ".repeat(length - start.len())).status;
        assert_eq!([status(limit), status(limit + 1)], [200, 413]);
    }
}

#[test]
fn a_taken_port_is_reported() {
    let server = Server::start();
    let address = server.address();
    let port = address.rsplit(':').next().unwrap();
    let output = play_command(server.folder.path(), port).output().unwrap();
    assert!(!output.status.success());
    assert!(
        String::from_utf8_lossy(&output.stderr).contains(&format!("cannot listen on {}", server.address()))
    );
}

#[test]
fn stalled_clients_neither_fill_the_memory_nor_keep_others_out() {
    let server = Server::start();
    let mut tab = Tab::open(&server, &server.new_game("freestyle", serde_json::json!({})));
    let upload = |route, length| {
        let head =
            format!("POST /api/{route} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n");
        format!("{head}content-length: {}\r\n\r\n{}", length + 1, " ".repeat(length))
    };
    let starts = [String::new(), "GET / HT".into(), upload("games", 60 << 10), upload("import", 1 << 20)];
    let stall = |start: &String| {
        let mut stream = server.connect().unwrap();
        stream.set_nonblocking(true).unwrap();
        let _ = stream.write_all(start.as_bytes());
        stream
    };
    let _stalled: Vec<_> = starts.iter().cycle().take(4 * limits::LOCAL.connections).map(stall).collect();
    assert_eq!(server.get("entries").status, 200);
    tab.play("h8");
    assert!(server.peak_mib().is_none_or(|peak| peak < 100), "{:?}", server.peak_mib());
}

#[test]
fn it_serves_on_when_its_output_is_closed() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("0123456789abcdef.json"), "something to warn about").unwrap();
    let (reader, closed) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = play_command(folder.path(), &address.port().to_string());
    let process = command.stdout(closed.try_clone().unwrap()).stderr(closed).spawn().unwrap();
    let mut server =
        Server { process, client: Client::at(address.to_string()), folder, command: play_command };
    while TcpStream::connect(address).is_err() {
        assert_eq!(server.process.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(server.get("entries").status, 200);
}

#[test]
fn a_database_that_cannot_be_read_is_named_and_left_alone() {
    let mut server = Server::start();
    server.kill();
    let path = server.folder.path().join("fivefold.sqlite");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    for (bytes, cause) in
        [(std::fs::read(&path).unwrap(), "newer Fivefold"), (vec![7; 5000], "not a database")]
    {
        std::fs::write(&path, &bytes).unwrap();
        let output = play_command(server.folder.path(), "0").output().unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause));
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}
