//! A best-first search of a few positions, which improves on the teacher's value and policy.
//! Values are expected results from -1 to 1, for the side to move.

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::canvas::Canvas;
use super::situation::{Situation, options};
use crate::board::{Board, Cell};

/// Only so many of a position's likeliest moves are searched.
const MOST_MOVES: usize = 24;
/// Values count as no surer than this when moves are compared.
const SUREST: f32 = 0.97;
/// Makes a near win better than a far one.
pub const DISCOUNT: f32 = 0.998;
/// What a proof adds to a move's logit, or takes from it.
const PROOF: f32 = 25.0;
/// Keeps the tried moves from weighing nothing at all.
const LEAST_SHARE: f32 = 1e-12;

// A better policy is made from the teacher's own and from its moves' values.
/// Below 1, so that a move which was once thought bad can come back.
const POLICY_WEIGHT: f32 = 0.85;
/// For each unit of a move's log-odds of winning.
const VALUE_WEIGHT: f32 = 4.0;
/// An untried move counts as this much worse than the position, in log-odds.
const UNTRIED_LOSS: f32 = 0.25;
/// Above 1, so that the root tries more moves than it believes in.
const ROOT_TEMPERATURE: f32 = 1.6;

/// What the teacher says about a position.
#[derive(Clone, Copy)]
pub struct Opinion<'a> {
    pub canvas: Canvas,
    /// A logit for each cell, and then the log-odds of winning.
    pub row: &'a [f32],
}

impl Opinion<'_> {
    /// Never quite sure, since that is kept for proofs.
    pub fn value(&self) -> f32 {
        (self.row[self.canvas.area()] / 2.0).tanh().clamp(-DISCOUNT, DISCOUNT)
    }
}

pub fn log_odds(value: f32) -> f32 {
    ((1.0 + value) / (1.0 - value)).ln()
}

#[derive(Clone, Copy)]
struct Edge {
    cell: Cell,
    logit: f32,
    child: Option<u32>,
}

#[derive(Default)]
struct Node {
    /// The teacher's own value, unless the move is forced.
    first_value: Option<f32>,
    value: f32,
    visits: u32,
    /// Nothing more can be learnt here.
    is_settled: bool,
    edges: ArrayVec<Edge, MOST_MOVES>,
}

/// A move at the root.
pub struct Choice {
    pub cell: Cell,
    pub chance: f32,
    pub is_tried: bool,
}

type Shares = ArrayVec<f32, MOST_MOVES>;

fn softmax(logits: impl Iterator<Item = f32>) -> Shares {
    let mut shares: Shares = logits.collect();
    let top = shares.iter().copied().fold(f32::MIN, f32::max);
    for share in &mut shares {
        *share = (*share - top).exp();
    }
    let total: f32 = shares.iter().sum();
    for share in &mut shares {
        *share /= total;
    }
    shares
}

#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    root: Option<u32>,
    /// From the root to the position that waits for an opinion.
    path: Vec<u32>,
    /// Gumbel noise, so that the moves tried at the root are a sample of its policy.
    root_noise: [f32; MOST_MOVES],
}

impl Tree {
    fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.root = None;
    }

    /// Keeps what is known about the position after a move.
    pub fn advance(&mut self, cell: Cell, rng: &mut Rng) {
        self.root =
            self.root.and_then(|root| self.node(root).edges.iter().find(|edge| edge.cell == cell)?.child);
        if self.root.is_none() {
            self.clear();
        }
        self.root_noise = std::array::from_fn(|_| -(-rng.f32().clamp(1e-4, 0.9999).ln()).ln());
    }

    /// Goes down to a position that needs an opinion, and leaves the board there. Returns false,
    /// with the board at the root, if the search can go no further.
    pub fn descend(&mut self, board: &mut Board) -> bool {
        loop {
            self.path.clear();
            let Some(mut index) = self.root else {
                let root = self.push(Node::default());
                self.root = Some(root);
                self.path.push(root);
                return true;
            };
            if self.node(index).is_settled {
                return false;
            }
            self.path.push(index);
            while !self.node(index).is_settled {
                let number = self.select(index);
                let edge = self.node(index).edges[number];
                board.play(edge.cell);
                let child = edge.child.unwrap_or_else(|| self.push(new_node(board)));
                self.nodes[index as usize].edges[number].child = Some(child);
                self.path.push(child);
                index = child;
                if self.node(index).edges.is_empty() && !self.node(index).is_settled {
                    return true;
                }
            }
            self.back_up(board);
        }
    }

    fn push(&mut self, node: Node) -> u32 {
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    /// Takes the opinion that [`Self::descend`] asked for, and brings the board back to the root.
    pub fn hear(&mut self, board: &mut Board, opinion: Opinion) {
        let edge = |cell| Edge { cell, logit: opinion.row[opinion.canvas.index(cell)], child: None };
        let mut edges: Vec<Edge> = options(board).iter().map(edge).collect();
        if edges.len() > MOST_MOVES {
            edges.select_nth_unstable_by(MOST_MOVES, |a, b| b.logit.total_cmp(&a.logit));
        }
        let leaf = *self.path.last().expect("a position waits");
        let node = &mut self.nodes[leaf as usize];
        node.edges = edges.into_iter().take(MOST_MOVES).collect();
        (node.first_value, node.value) = (Some(opinion.value()), opinion.value());
        self.back_up(board);
    }

    fn back_up(&mut self, board: &mut Board) {
        let leaf = self.path.pop().expect("the path has a root");
        self.nodes[leaf as usize].visits += 1;
        while let Some(index) = self.path.pop() {
            board.undo();
            let (value, is_settled) = self.revalue(self.node(index));
            let node = &mut self.nodes[index as usize];
            (node.value, node.is_settled, node.visits) = (value, is_settled, node.visits + 1);
        }
    }

    /// A position's value from those of its tried moves, and whether that is final.
    fn revalue(&self, node: &Node) -> (f32, bool) {
        let children = || node.edges.iter().map(|edge| edge.child.map(|child| self.node(child)));
        if children().flatten().any(|child| child.is_settled && child.value < 0.0) {
            return (1.0, true);
        }
        if children().all(|child| child.is_some_and(|child| child.is_settled)) {
            return (children().flatten().map(|child| -child.value).fold(-1.0, f32::max), true);
        }
        let (mut sum, mut weight, mut visits) = (0.0, 0.0, 0.0);
        for (child, share) in children().zip(softmax(self.improved_logits(node))) {
            if let Some(child) = child {
                sum -= (share + LEAST_SHARE) * DISCOUNT * child.value;
                weight += share + LEAST_SHARE;
                visits += child.visits as f32;
            }
        }
        let searched = sum / weight;
        (node.first_value.map_or(searched, |first| (first + visits * searched) / (1.0 + visits)), false)
    }

    fn improved_logits(&self, node: &Node) -> impl Iterator<Item = f32> {
        let untried = log_odds(SUREST * node.value) - UNTRIED_LOSS;
        node.edges.iter().map(move |edge| {
            let worth = match edge.child.map(|child| self.node(child)) {
                Some(child) if child.is_settled => -child.value * PROOF,
                Some(child) => VALUE_WEIGHT * log_odds(-SUREST * child.value),
                None => VALUE_WEIGHT * untried,
            };
            POLICY_WEIGHT * edge.logit + worth
        })
    }

    /// The move whose share of the visits lags furthest behind its share of the improved policy.
    fn select(&self, index: u32) -> usize {
        let node = self.node(index);
        let logits = self.improved_logits(node);
        let shares = if Some(index) == self.root {
            let vary = |(logit, noise): (f32, f32)| (logit + noise) / ROOT_TEMPERATURE;
            softmax(logits.zip(self.root_noise).map(vary))
        } else {
            softmax(logits)
        };
        let (mut best, mut largest_lag) = (0, f32::MIN);
        for (number, (edge, share)) in node.edges.iter().zip(shares).enumerate() {
            let child = edge.child.map(|child| self.node(child));
            let lag = share - child.map_or(0, |child| child.visits) as f32 / node.visits.max(1) as f32;
            if lag > largest_lag && !child.is_some_and(|child| child.is_settled) {
                (best, largest_lag) = (number, lag);
            }
        }
        best
    }

    /// The root's value and policy. Without a search they are the teacher's own.
    pub fn conclude(&self) -> (f32, Vec<Choice>) {
        let root = self.node(self.root.expect("the root has been heard"));
        let shares = if root.visits > 1 {
            softmax(self.improved_logits(root))
        } else {
            softmax(root.edges.iter().map(|edge| edge.logit))
        };
        let choice =
            |(edge, chance): (&Edge, f32)| Choice { cell: edge.cell, chance, is_tried: edge.child.is_some() };
        (root.value, root.edges.iter().zip(shares).map(choice).collect())
    }
}

fn new_node(board: &mut Board) -> Node {
    let settled = |value| Node { value, is_settled: true, ..Node::default() };
    match Situation::of(board) {
        Situation::Won(_) => settled(1.0),
        Situation::Lost => settled(-1.0),
        Situation::Drawn => settled(0.0),
        Situation::Forced(cell) => {
            Node { edges: [Edge { cell, logit: 0.0, child: None }].into_iter().collect(), ..Node::default() }
        }
        Situation::Open => Node::default(),
    }
}
