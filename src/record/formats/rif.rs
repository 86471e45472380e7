//! RenjuNet's `.rif`: XML with lists of rules, players and tournaments, and games that name them by id.

use std::collections::HashMap;
use std::fmt::Display;

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::moves;
use crate::game::{Point, Rule, Side, Size};
use crate::record::error::{Limit, MAX_GAMES, RecordError, excerpt};
use crate::record::model::{Choice, GameRecord, Info, NodeId, StatedResult};
use crate::record::reader::Reader;
use crate::record::text::{date, fact, plain_comment};

/// How much of the start of a file is searched for its declaration and its root.
pub const HEAD_LENGTH: usize = 1 << 14;

pub fn is_rif(text: &str) -> bool {
    let head = &text.as_bytes()[..text.len().min(HEAD_LENGTH)];
    text.trim_start().starts_with('<')
        && head.windows(9).any(|window| window.eq_ignore_ascii_case(b"<database"))
}

pub fn declared_encoding(head: &str) -> Option<String> {
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_str(head.trim_start()).read_event() else {
        return None;
    };
    Some(declaration.encoding()?.ok()?.into_owned())
}

#[derive(Default)]
struct Element {
    attributes: Vec<(&'static str, String)>,
    moves: String,
    info: String,
}

impl Element {
    const USED_ATTRIBUTES: [&str; 17] = [
        "id",
        "name",
        "surname",
        "category",
        "start",
        "year",
        "city",
        "tournament",
        "round",
        "rule",
        "black",
        "white",
        "bresult",
        "btime",
        "wtime",
        "alt",
        "swap",
    ];

    fn new(tag: &BytesStart) -> Result<Self, quick_xml::Error> {
        let mut element = Self::default();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let is_this = |name: &&str| attribute.key.0.eq_ignore_ascii_case(name);
            if let Some(name) = Self::USED_ATTRIBUTES.into_iter().find(is_this)
                && element.get(name).is_empty()
                && !attribute.value.trim().is_empty()
            {
                let value =
                    attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value.clone());
                element.attributes.retain(|known| known.0 != name);
                element.attributes.push((name, value.into_owned()));
            }
        }
        Ok(element)
    }

    fn get(&self, name: &str) -> &str {
        self.attributes
            .iter()
            .find(|attribute| attribute.0 == name)
            .map_or("", |attribute| attribute.1.trim())
    }
}

#[derive(Default)]
struct Database {
    /// Rules, players, cities and tournaments, by their kind and id.
    lists: HashMap<(&'static str, String), Element>,
    games: Vec<Element>,
}

pub fn read(text: &str, reader: &mut Reader) -> Result<(), RecordError> {
    let database = Database::parse(text)?;
    for element in &database.games {
        let game = database.game(element, reader);
        reader.add_game(game)?;
    }
    Ok(())
}

impl Database {
    const LISTS: [&str; 4] = ["rule", "player", "city", "tournament"];

    fn parse(text: &str) -> Result<Self, RecordError> {
        let mut xml = quick_xml::Reader::from_str(text);
        xml.config_mut().allow_dangling_amp = true;
        xml.config_mut().expand_empty_elements = true;
        let mut database = Self::default();
        let mut is_in_game = false;
        loop {
            let offset = usize::try_from(xml.buffer_position()).unwrap_or(usize::MAX);
            let fault = |problem: &dyn Display| {
                let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
                RecordError::at_line(line, format!("damaged XML: {}", excerpt_of_message(problem)))
            };
            match xml.read_event().map_err(|error| fault(&error))? {
                Event::Start(tag) => {
                    let name = tag.name().0.to_ascii_lowercase();
                    if name == "game" {
                        database.games.push(Element::new(&tag).map_err(|error| fault(&error))?);
                        is_in_game = true;
                    } else if let Some(kind) = Self::LISTS.into_iter().find(|&kind| kind == name) {
                        let element = Element::new(&tag).map_err(|error| fault(&error))?;
                        database.lists.insert((kind, element.get("id").to_owned()), element);
                    } else if let (true, Some(game), "move" | "info") =
                        (is_in_game, database.games.last_mut(), &*name)
                    {
                        let content = xml.read_text(tag.name()).map_err(|error| fault(&error))?.into_inner();
                        *(if name == "move" { &mut game.moves } else { &mut game.info }) +=
                            &plain_text(&content);
                    }
                    if database.games.len().max(database.lists.len()) > MAX_GAMES {
                        return Err(Limit::Games.into());
                    }
                }
                Event::End(tag) if tag.name().0.eq_ignore_ascii_case("game") => is_in_game = false,
                Event::End(tag) if tag.name().0.eq_ignore_ascii_case("database") => {
                    if is_rif(text[offset..].split_once('>').unwrap_or_default().1) {
                        return Err(fault(&"a second database follows the first"));
                    }
                    return Ok(database);
                }
                Event::Eof => return Err(fault(&"the file is incomplete: it ends before </database>")),
                _ => {}
            }
        }
    }

    fn listed(&self, kind: &'static str, id: &str, attribute: &str) -> &str {
        // Every game copies these, so an absurdly long one is cut.
        let value = self.lists.get(&(kind, id.to_owned())).map_or("", |element| element.get(attribute));
        value.char_indices().nth(200).map_or(value, |(end, _)| &value[..end])
    }

    fn game(&self, element: &Element, reader: &mut Reader) -> Result<GameRecord, RecordError> {
        let tournament = |attribute| self.listed("tournament", element.get("tournament"), attribute);
        let rule_id = Some(element.get("rule")).filter(|id| !id.is_empty()).unwrap_or(tournament("rule"));
        let opening_rule = self.listed("rule", rule_id, "name").to_ascii_lowercase();
        let is_gomoku = self.listed("rule", rule_id, "category") == "2" || opening_rule.contains("gomoku");
        let mut game =
            GameRecord::new(Some(if is_gomoku { Rule::Standard } else { Rule::Renju }), Size::STANDARD);
        let player = |colour| {
            let part = |attribute| self.listed("player", element.get(colour), attribute);
            fact(&format!("{} {}", part("name"), part("surname")))
        };
        game.info = Info {
            black: player("black"),
            white: player("white"),
            event: fact(tournament("name")),
            round: fact(element.get("round")),
            place: fact(self.listed("city", tournament("city"), "name")),
            date: date(tournament("start")).or(fact(tournament("year"))),
            opening_rule: fact(self.listed("rule", rule_id, "name")),
            result: read_result(element.get("bresult"), reader),
            result_details: None,
        };
        let mut points = Vec::new();
        moves::parse_onto(&mut points, &element.moves)?;
        let nodes = reader.add_moves(&mut game, &points)?;
        let mut choices = read_swaps(element.get("swap"), &opening_rule, reader);
        choices.extend(read_offers(element.get("alt"), points.get(4).copied().flatten(), reader));
        reader.count_notes(choices.len())?;
        for (moves, choice) in choices {
            game.tree.notes_mut(nodes[moves.min(points.len())]).choices.push(choice);
        }
        let mut other_facts = Vec::new();
        for (attribute, title) in [("id", "Game"), ("btime", "Black's time"), ("wtime", "White's time")] {
            other_facts.extend(fact(element.get(attribute)).map(|value| format!("{title}: {value}")));
        }
        if !other_facts.is_empty() {
            game.tree.notes_mut(NodeId::ROOT).keep_facts(&other_facts);
        }
        if !element.info.trim().is_empty() {
            game.tree.notes_mut(NodeId::ROOT).add_comment(&plain_comment(element.info.trim()));
        }
        Ok(game)
    }
}

/// The parser's message, which may quote any amount of the file.
fn excerpt_of_message(message: &dyn Display) -> String {
    message.to_string().chars().filter(|c| !c.is_control()).take(120).collect()
}

fn plain_text(content: &str) -> String {
    match content.trim().strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>")) {
        Some(literal) => literal.to_owned(),
        None => unescape(content).unwrap_or(content.into()).replace('\r', ""),
    }
}

fn read_result(black_points: &str, reader: &mut Reader) -> Option<StatedResult> {
    match black_points {
        "1" | "1.0" => Some(StatedResult::recorded(Some(Side::Black))),
        "0" | "0.0" => Some(StatedResult::recorded(Some(Side::White))),
        "0.5" | "0,5" => Some(StatedResult::recorded(None)),
        "" => None,
        _ => {
            reader.warn(format!("the result {} is not understood", excerpt(black_points)));
            None
        }
    }
}

/// A sign for each chance to swap, which the rule puts after certain moves.
fn read_swaps(signs: &str, opening_rule: &str, reader: &mut Reader) -> Vec<(usize, Choice)> {
    let after_moves: &[usize] = if opening_rule.contains("tara") {
        &[1, 2, 3, 4, 5]
    } else if opening_rule.contains("swap") {
        &[3, 5]
    } else {
        &[3, 4, 5]
    };
    if signs.len() > after_moves.len() || signs.contains(|sign| !matches!(sign, 'R' | 'r' | '+' | '-')) {
        reader.warn(format!("the swaps {} are not understood", excerpt(signs)));
        return Vec::new();
    }
    let choice = |sign| if sign == '-' { Choice::Stay } else { Choice::Swap };
    after_moves.iter().copied().zip(signs.chars().map(choice)).collect()
}

/// The file lists the offers that were turned down; the one that stayed is the fifth move.
fn read_offers(others: &str, fifth_move: Option<Point>, reader: &mut Reader) -> Option<(usize, Choice)> {
    let mut points = Vec::new();
    if moves::parse_onto(&mut points, others).is_err()
        || !points.iter().flatten().all(|&p| Size::STANDARD.contains(p))
    {
        reader.warn(format!("the offers {} are not understood", excerpt(others)));
        return None;
    }
    let others = points.iter().flatten().copied().filter(|&point| Some(point) != fifth_move);
    (!points.is_empty()).then(|| (4, Choice::Offers(fifth_move.into_iter().chain(others).collect())))
}
