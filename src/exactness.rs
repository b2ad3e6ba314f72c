//! What the word *exact* promises.

/// The largest bound on the error of a chance that is exact, in a game of two players.
pub(crate) const EXACT_FOR_TWO: f64 = 1e-9;
/// With more players, the most that one of them may be able to gain by playing otherwise.
const EXACT_FOR_MORE: f64 = 1e-6;

pub(crate) fn is_exact(bound: f64, players: usize) -> bool {
    bound
        <= if players == 2 {
            EXACT_FOR_TWO
        } else {
            EXACT_FOR_MORE
        }
}
