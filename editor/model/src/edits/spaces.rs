//! The axes and points of a space.
//!
//! With three or more axes the points must fill a grid, so there these edits work on whole lines of it.

use lissom::{Blend, Name, Parameters, Root, SpacePoint, limits};

use super::blend_parts::{blend_mut, item};
use super::names::{typed_name, unique_name};
use super::references::follow_parameters;
use crate::blends::{Lattice, speed};
use crate::draft::Draft;
use crate::refusal::{Edited, Refusal};

/// Adds an axis with every point at 0. From the third on, the grid is also copied to 1.
pub fn add_axis(draft: &mut Draft, blend: &str) -> Edited {
    let (axes, points) = space_mut(draft, blend)?;
    if axes.len() >= 2 && !Lattice::new(points).is_full {
        return Err(Refusal::new("With three axes the points must fill a grid. Use Fill the grid first"));
    }
    let wanted = ["x", "y", "z"]
        .get(axes.len())
        .map_or_else(|| format!("axis{}", axes.len() + 1), |own| (*own).into());
    axes.push(unique_name(&wanted, |name| axes.iter().any(|axis| **axis == *name)));
    points.iter_mut().for_each(|point| point.at.push(0.0));
    if axes.len() > 2 {
        add_line(points, axes.len() - 1, 1.0);
    }
    Ok(())
}

/// Timelines that set or tween the axis follow.
pub fn rename_axis(draft: &mut Draft, blend: &str, axis: usize, typed: &str) -> Edited {
    let (axes, _) = space_mut(draft, blend)?;
    let old = item(axes, axis)?.clone();
    let new = typed_name("an axis", &old, typed, |name| axes.iter().any(|axis| **axis == *name))?;
    axes[axis] = new.clone();
    follow_parameters(draft, Some((&old, &new)));
    Ok(())
}

/// Removes an axis. Of points that then fall together, the one that was nearest to `kept` on it stays.
pub fn remove_axis(draft: &mut Draft, blend: &str, axis: usize, kept: f32) -> Edited {
    let (axes, points) = space_mut(draft, blend)?;
    item(axes, axis)?;
    if axes.len() == 1 {
        return Err(Refusal::new("A space needs an axis"));
    }
    axes.remove(axis);
    let gaps: Vec<_> = points.iter_mut().map(|point| (point.at.remove(axis) - kept).abs()).collect();
    let is_beaten = |own: usize| {
        (0..points.len())
            .any(|other| (gaps[other], other) < (gaps[own], own) && points[other].at == points[own].at)
    };
    let mut beaten = (0..points.len()).map(is_beaten).collect::<Vec<_>>().into_iter();
    points.retain(|_| beaten.next() == Some(false));
    follow_parameters(draft, None);
    Ok(())
}

/// Adds a point, last. In a grid of three or more axes it brings the lines that it needs, copied from the nearest.
pub fn add_point(draft: &mut Draft, blend: &str, point: SpacePoint) -> Edited {
    let (axes, points) = space_mut(draft, blend)?;
    check_free(points, &point.at)?;
    if axes.len() > 2 {
        point.at.iter().enumerate().for_each(|(axis, at)| add_line(points, axis, *at));
        points.retain(|own| own.at != point.at);
    }
    points.push(point);
    Ok(())
}

/// Moves a point. With `keeps_lines`, or three or more axes, whatever is in line with it comes along.
pub fn move_point(draft: &mut Draft, blend: &str, index: usize, to: &[f32], keeps_lines: bool) -> Edited {
    let (axes, points) = space_mut(draft, blend)?;
    let from = item(points, index)?.at.clone();
    if from != to {
        check_free(points, to)?;
    }
    if !keeps_lines && axes.len() <= 2 {
        points[index].at = to.into();
        return Ok(());
    }
    for (axis, (from, to)) in from.into_iter().zip(to).enumerate().filter(|(_, (from, to))| from != *to) {
        if points.iter().any(|point| point.at[axis] == *to) {
            return Err(Refusal::new(format!("There is already a line at {} {to}", axes[axis])));
        }
        points.iter_mut().filter(|point| point.at[axis] == from).for_each(|point| point.at[axis] = *to);
    }
    Ok(())
}

/// Puts each point of a line at the speed at which its animation moves `root`, and calls a new axis `speed`.
pub fn place_by_speed(draft: &mut Draft, blend: &str, root: &Root) -> Edited {
    let library = draft.library;
    let (axes, points) = space_mut(draft, blend)?;
    for index in 0..points.len() {
        let own = speed(library.animation(&points[index].animation)?, Parameters::DEFAULTS, root);
        let at = vec![(own * 100.0).round() / 100.0];
        if let Some(other) = points[..index].iter().find(|other| other.at == at) {
            let names = format!("`{}` and `{}`", other.animation, points[index].animation);
            return Err(Refusal::new(format!("{names} go at the same speed")));
        }
        points[index].at = at;
    }
    if *axes[0] == *"x" { rename_axis(draft, blend, 0, "speed") } else { Ok(()) }
}

pub(super) fn remove_point(draft: &mut Draft, blend: &str, index: usize) -> Edited {
    let (axes, points) = space_mut(draft, blend)?;
    item(points, index)?;
    match (points.len(), axes.len()) {
        (1, _) => return Err(Refusal::new("A space needs a point")),
        (_, 3..) => return Err(Refusal::new("A grid of three or more axes can lose only a whole line")),
        _ => points.remove(index),
    };
    Ok(())
}

/// Removes every point that is at `stop` on an axis.
pub fn remove_line(draft: &mut Draft, blend: &str, axis: usize, stop: f32) -> Edited {
    let (_, points) = space_mut(draft, blend)?;
    points.retain(|point| point.at.get(axis) != Some(&stop));
    if points.is_empty() {
        return Err(Refusal::new("A space needs a point"));
    }
    follow_parameters(draft, None);
    Ok(())
}

/// Puts a point at each crossing that has none, with the animation of the nearest.
pub fn fill_grid(draft: &mut Draft, blend: &str) -> Edited {
    let (_, points) = space_mut(draft, blend)?;
    let (lattice, placed) = (Lattice::new(points), points.clone());
    if lattice.crossings() > limits::BLEND_INPUTS {
        return Err(Refusal::new(format!("That grid would have over {} points", limits::BLEND_INPUTS)));
    }
    for at in lattice.gaps(&placed) {
        let gap = |point: &SpacePoint| point.at.iter().zip(&at).map(|(a, b)| (a - b).powi(2)).sum::<f32>();
        let nearest = placed.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        points.extend(nearest.map(|point| SpacePoint { animation: point.animation.clone(), at }));
    }
    Ok(())
}

/// Copies the nearest line to `stop`, unless there is one there.
fn add_line(points: &mut Vec<SpacePoint>, axis: usize, stop: f32) {
    let nearest = Lattice::new(points).nearest(axis, stop);
    let line = points.iter().filter(|point| point.at[axis] == nearest && nearest != stop);
    let mut copies: Vec<_> = line.cloned().collect();
    copies.iter_mut().for_each(|point| point.at[axis] = stop);
    points.extend(copies);
}

fn check_free(points: &[SpacePoint], at: &[f32]) -> Edited {
    match points.iter().find(|point| point.at == at || point.at.len() != at.len()) {
        Some(point) if point.at == at => Err(Refusal::new(format!("`{}` is already there", point.animation))),
        Some(_) => Err(Refusal::new("A point needs one number for each axis")),
        None => Ok(()),
    }
}

fn space_mut<'a>(draft: &'a mut Draft, name: &str) -> Edited<(&'a mut Vec<Name>, &'a mut Vec<SpacePoint>)> {
    match blend_mut(draft, name)? {
        Blend::Space { axes, points } => Ok((axes, points)),
        _ => Err(Refusal::new(format!("`{name}` is not a space"))),
    }
}
