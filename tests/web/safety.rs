use fivefold::web::limits;
use tungstenite::client::IntoClientRequest;

use crate::server::{Server, play_command};

#[test]
fn the_page_is_served_on_loopback_and_runs_only_its_own_scripts() {
    let server = Server::start();
    assert!(server.address.starts_with("127.0.0.1:"));
    let page = server.send("GET /", "");
    assert!(page.body.contains("<title>Fivefold</title>"));
    assert!(page.head.contains("content-security-policy: default-src 'self'"));
    assert_eq!(server.send("GET /mod.rs", "").status, 404);
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let server = Server::start();
    let status = |request, headers: &[&str]| server.send_with(request, headers, b"").status;
    let own = "host: localhost:1";
    assert_eq!(status("GET /api/games", &[own, "origin: http://localhost:1"]), 200);
    assert_eq!(status("GET /", &[own, "sec-fetch-site: cross-site"]), 200);
    assert_eq!(status("GET /", &["host: elsewhere.example"]), 403);
    for header in [
        "origin: http://elsewhere.example",
        "origin: http://localhost:2",
        "origin: null",
        "sec-fetch-site: same-site",
    ] {
        assert_eq!(status("GET /api/games", &[own, header]), 403, "{header}");
    }
    let mut request = format!("ws://{}/api/search", server.address).into_client_request().unwrap();
    request.headers_mut().insert("origin", "http://elsewhere.example".parse().unwrap());
    let error = tungstenite::client(request, server.connect()).unwrap_err();
    assert!(error.to_string().contains("403"), "{error}");
}

#[test]
fn requests_are_read_up_to_their_limits() {
    let server = Server::start();
    let question = r#"{"fresh":false,"line":{"rule":"renju","size":"15","moves":[]}}"#;
    for (request, start, limit) in [
        ("POST /api/judge", question, limits::REQUEST_BYTES),
        ("POST /api/import/renju/15", "h8", limits::FILE_BYTES),
    ] {
        let status =
            |length: usize| server.send(request, start.to_owned() + &" ".repeat(length - start.len())).status;
        assert_eq!([status(limit), status(limit + 1)], [200, 413]);
    }
}

#[test]
fn a_taken_port_is_reported() {
    let server = Server::start();
    let port = server.address.rsplit(':').next().unwrap();
    let output = play_command(server.folder.path(), port).output().unwrap();
    assert!(!output.status.success());
    assert!(
        String::from_utf8_lossy(&output.stderr).contains(&format!("cannot listen on {}", server.address))
    );
}
