use std::{env, fs};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/wire.d.ts");

#[test]
fn the_declarations_for_the_page_are_current() {
    let declarations = fivefold::web::wire::declarations();
    if env::var_os("UPDATE_WIRE").is_some() {
        fs::write(PATH, &declarations).unwrap();
    }
    let stored = fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    assert!(stored == declarations, "wire.d.ts is stale: run UPDATE_WIRE=1 cargo test --test web wire");
}
