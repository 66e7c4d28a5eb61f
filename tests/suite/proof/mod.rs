mod audit;
mod faults;
mod invariants;
mod limits;
mod monkey;
