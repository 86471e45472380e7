//! What a node can carry besides its move.

use serde::{Deserialize, Serialize};

use crate::game::{Point, Side};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    /// Lines end in LF.
    pub comment: String,
    /// A verdict on the node's move.
    pub mark: Option<Mark>,
    /// RenLib's mark, and SGF's hotspot.
    pub is_highlighted: bool,
    /// RenLib opens the file at this node.
    pub is_start: bool,
    /// Text on the board while it shows this node, in the order of the points: see [`Notes::set_label`].
    pub labels: Vec<(Point, String)>,
    pub shapes: Vec<(Point, Shape)>,
    /// Stones put on the board, or with `None` taken off it. Only a node without a move has them.
    pub setup: Vec<(Point, Option<Side>)>,
    /// Who moves next. Only a node without a move says so.
    pub to_move: Option<Side>,
    /// What the players decided under an opening rule, after this node's move.
    pub choices: Vec<Choice>,
    /// SGF properties that mean nothing to us, kept so that they are written back.
    pub other: Vec<Property>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    /// `!!`
    VeryGood,
    /// `!`
    Good,
    /// `!?`
    Interesting,
    /// `?!`
    Dubious,
    /// `?`
    Bad,
    /// `??`
    VeryBad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Circle,
    Square,
    Triangle,
    Cross,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    /// The players changed colours.
    Swap,
    /// A player could have swapped, and did not.
    Stay,
    /// A player took the third way: two more stones in Swap2, ten offers in Taraguchi-10.
    Detour,
    /// The player who had the choice took this colour.
    Take(Side),
    /// How many fifth moves must be offered.
    Count(u8),
    /// The fifth moves that were offered, the one that stayed included.
    Offers(Vec<Point>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Property {
    pub name: String,
    pub values: Vec<String>,
}

impl Notes {
    pub const EMPTY: Self = Self {
        comment: String::new(),
        mark: None,
        is_highlighted: false,
        is_start: false,
        labels: Vec::new(),
        shapes: Vec::new(),
        setup: Vec::new(),
        to_move: None,
        choices: Vec::new(),
        other: Vec::new(),
    };

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    pub fn label(&self, point: Point) -> Option<&str> {
        let index = self.labels.binary_search_by_key(&point, |label| label.0).ok()?;
        Some(&self.labels[index].1)
    }

    /// Puts a label on a point, or with empty text takes it off.
    pub fn set_label(&mut self, point: Point, text: &str) {
        set_at(&mut self.labels, point, (!text.is_empty()).then(|| text.to_owned()));
    }

    pub fn set_shape(&mut self, point: Point, shape: Option<Shape>) {
        set_at(&mut self.shapes, point, shape);
    }

    /// Sets up a stone, or with `None` an empty point.
    pub fn set_up(&mut self, point: Point, stone: Option<Side>) {
        set_at(&mut self.setup, point, Some(stone));
    }

    /// Keeps facts for which the model has no field, a line each, as SGF's comment on the whole game.
    pub(in crate::record) fn keep_facts(&mut self, lines: &[String]) {
        self.other.push(Property { name: "GC".to_owned(), values: vec![lines.join("\n")] });
    }

    /// Adds a paragraph to the comment.
    pub fn add_comment(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }
}

/// Keeps a list sorted, with one entry at most for each point.
fn set_at<T>(entries: &mut Vec<(Point, T)>, point: Point, value: Option<T>) {
    match (entries.binary_search_by_key(&point, |entry| entry.0), value) {
        (Ok(index), Some(value)) => entries[index].1 = value,
        (Ok(index), None) => drop(entries.remove(index)),
        (Err(index), Some(value)) => {
            // Most lists hold one entry, and a large tree has many lists.
            if entries.is_empty() {
                entries.reserve_exact(1);
            }
            entries.insert(index, (point, value));
        }
        (Err(_), None) => {}
    }
}
