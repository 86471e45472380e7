//! A record as one SGF game.

use crate::game::{Point, Side, Size};
use crate::record::text::single_line;
use crate::record::{GameResult, Record, Setup};

const MOVES_PER_LINE: usize = 8;

pub(in crate::record) fn write(record: &Record) -> String {
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]AP[Fivefold:{}]", env!("CARGO_PKG_VERSION"));
    let root = [
        ("SZ", record.size.map(size_value)),
        ("RU", record.rule.map(|rule| rule.number().to_string())),
        ("EV", record.event.as_deref().map(escape)),
        ("PB", record.black.as_deref().map(escape)),
        ("PW", record.white.as_deref().map(escape)),
        ("RE", record.result.map(result_value)),
        ("TE", record.reason.as_deref().map(escape)),
    ];
    text.extend(root.into_iter().filter_map(|(name, value)| Some(format!("{name}[{}]", value?))));
    text.extend(record.setup.as_ref().map(setup_properties));
    for (index, &point) in record.moves.iter().enumerate() {
        if index % MOVES_PER_LINE == 0 {
            text.push('\n');
        }
        text += &format!(";{}{}", letter(record.mover(index)), point_value(point));
        text.extend(record.time(index).map(|time| format!("C[{}ms]", time.as_millis())));
    }
    text + ")\n"
}

fn setup_properties(setup: &Setup) -> String {
    let mut text = String::new();
    for (name, points) in [("AB", &setup.black), ("AW", &setup.white)] {
        if !points.is_empty() {
            text += name;
            text.extend(points.iter().copied().map(point_value));
        }
    }
    format!("{text}PL[{}]", letter(setup.to_move))
}

fn size_value(size: Size) -> String {
    let (width, height) = (size.width(), size.height());
    if width == height { width.to_string() } else { format!("{width}:{height}") }
}

fn result_value(result: GameResult) -> String {
    match result {
        GameResult::Win(side) => format!("{}+1", letter(side)),
        GameResult::Draw => "0".to_owned(),
    }
}

fn point_value(point: Point) -> String {
    format!("[{}{}]", char::from(b'a' + point.x()), char::from(b'a' + point.y()))
}

fn letter(side: Side) -> char {
    ['B', 'W'][side.index()]
}

fn escape(text: &str) -> String {
    single_line(text).replace('\\', "\\\\").replace(']', "\\]")
}
