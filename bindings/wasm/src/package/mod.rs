//! What only the npm package needs. It takes and gives the JSON of the command line, where the page has views.

mod advisor;
mod failure;
#[expect(dead_code, reason = "only their TypeScript types are used")]
mod shapes;

type Result<T> = std::result::Result<T, failure::Failure>;
