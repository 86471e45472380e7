//! The page's files, embedded.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "core/adviser.js",
    "core/api.js",
    "core/computer.js",
    "core/game.js",
    "core/keeper.js",
    "core/link.js",
    "core/points.js",
    "core/scene.js",
    "core/session.js",
    "core/settings.js",
    "core/stopwatch.js",
    "core/stored.js",
    "index.html",
    "logo.svg",
    "main.js",
    "styles/base.css",
    "styles/board.css",
    "styles/dialogs.css",
    "styles/layout.css",
    "styles/panel.css",
    "text/en.js",
    "text/text.js",
    "text/zh.js",
    "views/board-input.js",
    "views/board.js",
    "views/confirming.js",
    "views/dom.js",
    "views/drawing.js",
    "views/files.js",
    "views/graph.js",
    "views/library.js",
    "views/move-list.js",
    "views/new-game.js",
    "views/notices.js",
    "views/play-panel.js",
    "views/preferences.js",
    "views/setup-panel.js",
    "views/sound.js",
    "views/status.js",
    "views/study-panel.js",
    "wood.svg",
];

pub async fn serve(uri: Uri) -> Response {
    let wanted = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    match FILES.iter().find(|(name, _)| *name == wanted) {
        Some(&(name, text)) => ([(header::CONTENT_TYPE, media_type(name))], text).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page.").into_response(),
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}
