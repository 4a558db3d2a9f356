//! The user's own tables of travel, cut down to the places that the problem has.

use route_vrp::Travel;

use super::document::{Matrices, Matrix};

/// `indexes` has each place's row and column.
pub(super) fn travel(profile: &str, given: &Matrices, indexes: &[usize]) -> Result<Travel, String> {
    if given.durations.is_none() && given.distances.is_some() {
        return Err(format!("matrices.{profile}: distances need durations too"));
    }
    let table = |key, matrix: &Option<Matrix>| {
        let cut = matrix.as_ref().map(|matrix| cut(matrix, indexes));
        cut.unwrap_or(Ok(Vec::new())).map_err(|cause| format!("matrices.{profile}.{key}: {cause}"))
    };
    let mut travel = Travel::new(indexes.len());
    travel.durations = table("durations", &given.durations)?;
    travel.distances = table("distances", &given.distances)?;
    travel.costs = table("costs", &given.costs)?;
    Ok(travel)
}

fn cut(matrix: &Matrix, indexes: &[usize]) -> Result<Vec<u32>, String> {
    let side = matrix.len();
    if let Some(at) = matrix.iter().position(|row| row.len() != side) {
        return Err(format!("it has {side} rows, but row {at} has {} figures", matrix[at].len()));
    } else if let Some(index) = indexes.iter().find(|&&index| index >= side) {
        return Err(format!("it has {side} rows, so no place can have the index {index}"));
    }
    let mut table = Vec::with_capacity((indexes.len() + 1).pow(2));
    for &from in indexes {
        table.extend(indexes.iter().map(|&to| matrix[from][to]).chain([0]));
    }
    table.resize((indexes.len() + 1).pow(2), 0);
    Ok(table)
}
