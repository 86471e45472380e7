//! The page's files. A release build embeds them, and a debug build reads them from the source folder.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "src/web/page"]
struct Page;

#[derive(Embed)]
#[folder = "src/board_view"]
#[prefix = "board_view/"]
struct BoardView;

pub async fn serve(uri: Uri) -> Response {
    let name = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    match Page::get(name).or_else(|| BoardView::get(name)) {
        Some(file) => {
            ([(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data).into_response()
        }
        None => (StatusCode::NOT_FOUND, "There is no such page.").into_response(),
    }
}
