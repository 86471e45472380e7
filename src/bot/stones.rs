//! The board as the protocol describes it: ours, the opponent's and nobody's stones.

use thiserror::Error;

use crate::game::{Point, Position, Rule, Side, Size, Stone};
use crate::protocol::{Coord, Owner};

#[derive(Debug, Error)]
pub enum StoneError {
    #[error("{0} is off the {1} board")]
    OffBoard(Coord, Size),
    #[error("{0} is occupied")]
    Occupied(Coord),
    #[error("there is no stone at {0}")]
    Vacant(Coord),
}

#[derive(Clone)]
pub struct Stones {
    size: Size,
    /// In the order given.
    placed: Vec<(Point, Owner)>,
    /// False if the owners only tell the two colours apart, and either may turn out to be ours.
    is_seated: bool,
}

impl Stones {
    pub fn new(size: Size) -> Self {
        Self { size, placed: Vec::new(), is_seated: true }
    }

    pub fn listed(size: Size, list: &[(Coord, Owner)]) -> Result<Self, StoneError> {
        let mut stones = Self::new(size);
        list.iter().try_for_each(|&(coord, owner)| stones.add(coord, owner).map(drop))?;
        Ok(stones)
    }

    /// Alternating moves, of which the last counts as ours.
    pub fn alternating(size: Size, moves: &[Coord]) -> Result<Self, StoneError> {
        let owner = |index: usize| [Owner::Opponent, Owner::Us][(moves.len() - index) % 2];
        let list: Vec<_> = moves.iter().enumerate().map(|(index, &coord)| (coord, owner(index))).collect();
        Self::listed(size, &list)
    }

    /// The same stones, with the choice of our side left to the next request.
    pub fn unseated(self) -> Self {
        Self { is_seated: false, ..self }
    }

    /// The same stones with us to move: if the last one is ours, we change sides.
    pub fn for_the_mover(&self) -> Self {
        self.seated_after(Owner::Opponent)
    }

    /// The same stones and one of the opponent's.
    pub fn with_reply(&self, coord: Coord) -> Result<Self, StoneError> {
        let mut stones = if self.is_seated { self.clone() } else { self.seated_after(Owner::Us) };
        stones.add(coord, Owner::Opponent)?;
        Ok(stones)
    }

    /// Changes sides if it takes that for the last stone to be `owner`'s.
    fn seated_after(&self, owner: Owner) -> Self {
        let other = |owner| match owner {
            Owner::Us => Owner::Opponent,
            Owner::Opponent => Owner::Us,
            Owner::Nobody => Owner::Nobody,
        };
        let mut stones = Self { is_seated: true, ..self.clone() };
        if self.placed.last().is_some_and(|&(_, last)| last == other(owner)) {
            for (_, owner) in &mut stones.placed {
                *owner = other(*owner);
            }
        }
        stones
    }

    /// Makes a move of ours, then any more for each side in turn. The last is ours, whatever its colour.
    pub fn play(&mut self, moves: &[Point]) -> Result<(), StoneError> {
        for (index, &point) in moves.iter().enumerate() {
            if index > 0 {
                *self = self.for_the_mover();
            }
            self.add(point.into(), Owner::Us)?;
        }
        Ok(())
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn count(&self) -> usize {
        self.placed.len()
    }

    pub fn locate(&self, coord: Coord) -> Result<Point, StoneError> {
        self.size.point(coord.x, coord.y).ok_or(StoneError::OffBoard(coord, self.size))
    }

    fn find(&self, point: Point) -> Option<usize> {
        self.placed.iter().position(|&(placed, _)| placed == point)
    }

    pub fn add(&mut self, coord: Coord, owner: Owner) -> Result<Point, StoneError> {
        let point = self.locate(coord)?;
        if self.find(point).is_some() {
            return Err(StoneError::Occupied(coord));
        }
        self.placed.push((point, owner));
        Ok(point)
    }

    pub fn remove(&mut self, coord: Coord) -> Result<(), StoneError> {
        let index = self.find(self.locate(coord)?).ok_or(StoneError::Vacant(coord))?;
        self.placed.remove(index);
        Ok(())
    }

    pub fn moves(&self) -> Vec<Point> {
        self.placed.iter().map(|&(point, _)| point).collect()
    }

    /// Our colour, given that we are to move.
    fn our_side(&self) -> Side {
        let count = |wanted| self.placed.iter().filter(|&&(_, owner)| owner == wanted).count();
        if count(Owner::Nobody) > 0 {
            // Dead stones were moves once, whoever made them.
            Side::after_moves(self.placed.len())
        } else if count(Owner::Us) < count(Owner::Opponent) {
            Side::White
        } else {
            Side::Black
        }
    }

    /// The position with us to move.
    pub fn position(&self, rule: Rule) -> Position {
        let us = self.our_side();
        let mut position = Position { to_move: us, ..Position::empty(rule, self.size) };
        for &(point, owner) in &self.placed {
            let stone = match owner {
                Owner::Us => us.into(),
                Owner::Opponent => (!us).into(),
                Owner::Nobody => Stone::Dead,
            };
            position.grid.set(point, Some(stone));
        }
        position
    }
}
