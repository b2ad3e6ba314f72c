//! More methods of the library's own types, which only front ends need.

mod advisor;
mod game;
mod record;
mod rules;
mod score_keeping;
mod simulation;
mod strategy;
mod table;

pub use simulation::simulate_solo_turns;
