//! The rules, tables and strategies that a command works with.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow, bail};
use zombie_dice::{
    Advisor, Builtin, Card, Phase, Position, Rules, SolveError, Solver, Strategy, StrategyError, Table,
    TableError,
};

use crate::options::{Options, looks_like_a_file, wrong_call};
use crate::output::note;
use crate::{cache, memory, meter, saving};

/// A solve that should take longer is left to the `solve` command.
const PATIENCE_SECONDS: f64 = 60.0;
/// So is one that was expected to be quicker, once it has taken this long.
const MOST_UNASKED: Duration = Duration::from_secs(75);

/// The table that `info` and `verify` look at.
#[derive(clap::Args)]
pub struct WhichTable {
    /// A table file; without one, the table for the rules
    file: Option<PathBuf>,
    /// The number of players [default: 2]
    #[arg(long, conflicts_with = "file")]
    players: Option<usize>,
}

impl WhichTable {
    pub fn table(&self, options: &Options) -> Result<Table> {
        let mut context = Context::with_tables(options, None, self.file.iter().chain(&options.table))?;
        let players = self.players.or(context.given_players).unwrap_or(2);
        context.exact(players)?.table(players).cloned().context("there is no such table")
    }
}

pub struct Context {
    pub advisor: Advisor,
    /// The number of players of the first table that was given.
    pub given_players: Option<usize>,
    /// Whether to solve for three or more players when that is quick, although an estimate would do.
    pub solves_for_many: bool,
    /// Numbers of players whose solve would take too long.
    unsolved: BTreeSet<usize>,
}

impl Context {
    pub fn new(options: &Options) -> Result<Self> {
        let context = Self::unprepared(options)?;
        context.advisor.prepare()?;
        Ok(context)
    }

    /// For a command that needs only the rules, and not the graph of their turn.
    pub fn unprepared(options: &Options) -> Result<Self> {
        Self::with_tables(options, None, &options.table)
    }

    /// For a recorded game, whose rules the options may repeat but not change.
    pub fn for_record(options: &Options, rules: &Rules) -> Result<Self> {
        let context = Self::with_tables(options, Some(rules), &options.table)?;
        if context.rules() != rules {
            return Err(wrong_call(format!(
                "the record is of a game under `{rules}`, not `{}`",
                context.rules()
            )));
        }
        Ok(context)
    }

    fn with_tables<'a>(
        options: &Options,
        usual: Option<&Rules>,
        paths: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Self> {
        let load = |path: &PathBuf| match Table::load(path) {
            Err(error @ TableError::File(_)) => Err(error.into()),
            table => table.with_context(|| path.display().to_string()),
        };
        let tables = paths.into_iter().map(load).collect::<Result<Vec<Table>>>()?;
        for (place, table) in tables.iter().enumerate() {
            if tables[..place].iter().any(|other| other.players() == table.players() && other != table) {
                return Err(wrong_call(format!(
                    "two different tables for {} players are given",
                    table.players()
                )));
            }
        }
        let rules = options.rules(usual.or(tables.first().map(Table::rules)))?;
        memory::check(&rules)?;
        let given_players = tables.first().map(Table::players);
        let advisor = tables
            .into_iter()
            .try_fold(Advisor::new(rules).with_progress(meter::show), Advisor::with_table)?;
        Ok(Self { advisor, given_players, solves_for_many: true, unsolved: BTreeSet::new() })
    }

    pub fn rules(&self) -> &Rules {
        self.advisor.rules()
    }

    /// A solver that may use the memory which is free.
    pub fn solver(&self, players: usize) -> Result<Solver> {
        let solver = Solver::new(self.rules(), players)?;
        Ok(memory::usable().into_iter().fold(solver, Solver::with_memory_limit))
    }

    /// The advisor, with a table for so many players: built in, cached, or solved now if that is quick.
    pub fn exact(&mut self, players: usize) -> Result<&Advisor> {
        if !self.find_table(players)? {
            let cost = self
                .solver(players)?
                .check_cost()
                .with_context(|| format!("there is no exact table for {players} players"))?;
            let takes =
                if cost.seconds < PATIENCE_SECONDS { "over a minute".to_owned() } else { cost.to_string() };
            bail!(
                "there is no exact table for {players} players under these rules, and solving them takes {takes}; run `zombie-dice solve --players {players}` with the same rules first"
            );
        }
        Ok(&self.advisor)
    }

    /// The advisor, with a table for so many players unless an estimate has to do.
    pub fn at_best(&mut self, players: usize) -> Result<&Advisor> {
        if players == 2 || (self.solves_for_many && self.find_table(players)?) {
            self.exact(players)
        } else {
            Ok(&self.advisor)
        }
    }

    /// The advisor, ready for a position. A last turn needs no table.
    pub fn ready_for(&mut self, position: &Position) -> Result<&Advisor> {
        if position.phase() == Phase::Open {
            self.at_best(position.scores().len())
        } else {
            Ok(&self.advisor)
        }
    }

    /// Whether there is now a table.
    pub fn find_table(&mut self, players: usize) -> Result<bool> {
        if self.advisor.table(players).is_some() || self.unsolved.contains(&players) {
            return Ok(!self.unsolved.contains(&players));
        }
        let table = match cache::load(self.rules(), players) {
            Some(table) => table,
            None => {
                let solver = self.solver(players)?;
                let Some(cost) = solver.check_cost().ok().filter(|cost| cost.seconds < PATIENCE_SECONDS)
                else {
                    return self.do_without_solving(players);
                };
                note(format_args!("solving {} for {players} players, once: {cost}", self.rules()));
                let started = Instant::now();
                let in_time = |progress| {
                    if started.elapsed() < MOST_UNASKED {
                        meter::show(progress)
                    } else {
                        ControlFlow::Break(())
                    }
                };
                let table = match solver.solve_with(in_time) {
                    Err(SolveError::Cancelled) => {
                        note(format_args!("that solve is given up after {} s", MOST_UNASKED.as_secs()));
                        return self.do_without_solving(players);
                    }
                    table => table?,
                };
                if let Err(error) = cache::prepare(self.rules(), players)
                    .and_then(|path| saving::save(&path, table.to_bytes().as_slice()))
                {
                    note(format_args!("warning: the table is not kept for next time: {error:#}"));
                }
                table
            }
        };
        self.advisor = self.advisor.clone().with_table(table)?;
        Ok(true)
    }

    /// A table that an earlier solver cached is better than none. Returns whether there is one.
    fn do_without_solving(&mut self, players: usize) -> Result<bool> {
        let Some(table) = cache::load_outdated(self.rules(), players) else {
            self.unsolved.insert(players);
            return Ok(false);
        };
        self.advisor = self.advisor.clone().with_table(table)?;
        Ok(true)
    }

    /// A strategy by its name or its file.
    pub fn strategy(&mut self, name: &str, players: usize) -> Result<Box<dyn Strategy + Send>> {
        let builtin = match name.parse::<Builtin>() {
            Ok(builtin) => builtin,
            Err(_) if looks_like_a_file(Path::new(name)) => {
                return match Card::load(name) {
                    Err(error @ StrategyError::File(_)) => Err(error.into()),
                    card => {
                        let playable = card.and_then(|card| card.check(self.rules()).map(|()| card));
                        Ok(Box::new(playable.with_context(|| format!("in the strategy {name}"))?))
                    }
                };
            }
            Err(error) => return Err(wrong_call(error)),
        };
        if builtin.needs_table() {
            self.exact(players)
                .map_err(|error| anyhow!("`{builtin}` cannot be played, though `estimate` can: {error:#}"))?;
        } else if matches!(builtin, Builtin::Skill(_)) {
            self.at_best(players)?;
        }
        Ok(builtin.build(&self.advisor, players)?)
    }
}
