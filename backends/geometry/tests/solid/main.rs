#![allow(clippy::unwrap_used, missing_docs)]

mod assemblies;
mod joints;
mod pieces;
mod surfaces;
mod workshop;
