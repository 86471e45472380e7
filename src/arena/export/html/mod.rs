//! The self-contained report.

mod game;
mod plot;

use std::collections::BTreeSet;

pub(super) use game::game;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::summary::{notes, title};
use super::table::Table;
use super::tables::tables;
use super::verdict::verdict;
use crate::arena::standings::Standings;
use crate::round::GameKind;

/// Stands where the games go. Escaped text cannot hold it.
const GAMES: &str = "<games>";
const STYLE: &str = concat!(include_str!("../../../board_view/board-view.css"), include_str!("report.css"));
/// The braces keep the report's names apart from the board's.
const SCRIPT: &str =
    concat!(include_str!("../../../board_view/board-view.js"), "{\n", include_str!("report.js"), "}\n");

/// The text before the first game, and after the last.
pub(super) fn page(standings: &Standings) -> [String; 2] {
    let (title, verdict) = (title(standings), verdict(standings));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header #verdict {
                    p.subject { (title) }
                    h1 { (verdict[0]) }
                    @for doubt in &verdict[1..] { p.doubt { (doubt) } }
                }
                (plot::rating_plot(standings))
                @for entry in tables(standings) { (table(&entry)) }
                ul.notes { @for note in notes(standings) { li { (note) } } }
                h2 { "Games" }
                div.games { (game_list(standings)) (replay(standings)) }
                script #games type="application/json" { "[" (PreEscaped(GAMES)) "\n]" }
                script type="module" { (PreEscaped(SCRIPT)) }
            }
        }
    };
    let (head, tail) = page.0.split_once(GAMES).expect("the page has a place for the games");
    [head.to_owned(), format!("{tail}\n")]
}

/// A narrow screen shows each row as a card, and takes the labels from the cells.
fn table(table: &Table) -> Markup {
    html! {
        h2 { (table.title) }
        div.wide {
            table {
                thead { tr { @for label in &table.header { th scope="col" { (label) } } } }
                tbody {
                    @for row in &table.rows {
                        tr {
                            th scope="row" { (row[0]) }
                            @for (cell, label) in row.iter().zip(&table.header).skip(1) {
                                td data-label=(label) { (cell) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn game_list(standings: &Standings) -> Markup {
    let names: BTreeSet<&str> =
        standings.settings.engines.iter().map(|engine| engine.name.as_str()).collect();
    html! {
        section aria-label="List of games" {
            div #filters {
                label { "Engine" select #engine {
                    option value="" { "any" }
                    @for name in names { option value=(name) { (name) } }
                } }
                label { "Result" select #result {} }
                label { "Ending" select #ending {} }
                label { "Search" input #filter type="search" placeholder="name, number or words"; }
            }
            ol #list {}
            p #count .notes aria-live="polite" {}
        }
    }
}

fn replay(standings: &Standings) -> Markup {
    let game = if standings.settings.game == GameKind::Reversi { "reversi" } else { "gomoku" };
    let buttons = [
        ("first", "Start", "⇤"),
        ("back", "Previous move", "←"),
        ("forward", "Next move", "→"),
        ("last", "End", "⇥"),
    ];
    html! {
        section #replay aria-label="Replay" {
            p #missing .doubt hidden {}
            div #viewer {
                p #players {}
                div #board data-game=(game) data-size=(standings.settings.size) {}
                div.controls {
                    @for (id, label, sign) in buttons { button id=(id) aria-label=(label) { (sign) } }
                }
                input #ply type="range" min="0" max="0" aria-label="Move";
                svg #graph role="img" aria-label="Each engine's score over the game" preserveAspectRatio="none" {}
                p #legend .notes {}
                p #move aria-live="polite" {}
                p #outcome {}
                p #opening .notes {}
                p #position .notes {}
            }
        }
    }
}
