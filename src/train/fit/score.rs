//! A model's loss on games that it does not learn from.

use super::learner::Learner;
use super::loss::Loss;
use crate::train::data::shard::TrainingGame;
use crate::train::data::{Corpus, CorpusError, Lesson, Replayer, Teaching};
use crate::train::model::Model;

pub fn score_games(model: &Model, games: Vec<TrainingGame>, teaching: Teaching) -> Loss {
    let (mut learner, mut replayer) = (Learner::default(), Replayer::default());
    for game in games {
        let lesson = Lesson::new(game, teaching);
        for number in 0..lesson.game.moves.len() {
            if let Some(sample) = replayer.sample(&lesson, number) {
                learner.judge(model, &sample);
            }
        }
    }
    learner.loss
}

pub fn score_held_out(model: &Model, corpus: &Corpus, teaching: Teaching) -> Result<Loss, CorpusError> {
    let mut total = Loss::default();
    for loss in corpus.map_held_out(|games| score_games(model, games, teaching))? {
        total += loss;
    }
    Ok(total)
}
