//! Prices that make cheating unprofitable, found by a proximal bundle method.
//!
//! A true route visits each required stop once, so paying it a price for each visit and charging
//! all prices at the start changes nothing. A path that skips a stop loses its price. Whatever the
//! prices, the cheapest path is thus a lower bound, and the task is to make it as high as can be.
//!
//! Each cheapest path found is a plane that lies above the bound as a function of the prices. The
//! next prices to try are the highest point under all planes, held close to the best so far. The
//! planes that meet there have weights, and those weighted paths are the *mixture*.

use super::{
    super::{Crew, Model, UNIT},
    graph::{Cost, Graph, NEVER, Path, Values},
};
use crate::solver::budget::{Meter, Spent};

pub type Mixture = Vec<(f64, Path)>;

#[derive(Clone)]
pub struct Prices {
    required: Vec<usize>,
    /// The best so far, in moves, for each required stop.
    centre: Vec<f64>,
    /// How far a step may go.
    pace: f64,
}

struct Plane {
    path: Path,
    length: f64,
    /// For each required stop, one less the number of visits.
    slope: Vec<f64>,
    /// The dot product of its slope with that of each plane.
    dots: Vec<f64>,
    weight: f64,
}

impl Prices {
    pub fn new<const W: usize>(model: &Model<W>) -> Self {
        let required: Vec<usize> = model.required.iter().collect();
        Self { centre: vec![0.0; required.len()], required, pace: 1.0 }
    }

    /// The price of each stop.
    pub fn costs(&self) -> Vec<Cost> {
        self.costs_at(&self.centre)
    }

    fn costs_at(&self, point: &[f64]) -> Vec<Cost> {
        let mut costs = vec![0; 256];
        for (&stop, price) in self.required.iter().zip(point) {
            costs[stop] = Cost::from((price * (UNIT >> 8) as f64) as i32) << 8;
        }
        costs
    }

    /// Raises the bound on a graph toward `goal`, in moves, until little more is to be gained.
    pub fn improve(
        &mut self,
        graph: &Graph,
        finish: u8,
        goal: f64,
        crew: Crew,
        meter: &Meter,
    ) -> Result<Mixture, Spent> {
        let (mut planes, mut values) = (Vec::<Plane>::new(), Values::new());
        let (mut point, mut top, mut hoped) = (self.centre.clone(), f64::MIN, f64::MAX);
        self.pace = (2.0 * self.pace).clamp(0.5, 200.0);
        for _ in 0..100 {
            let costs = self.costs_at(&point);
            let cheapest = graph.evaluate(&costs, &mut values, crew, meter)?;
            if cheapest > NEVER / 2 {
                break;
            }
            self.add_plane(&mut planes, graph.cheapest_path(&values, finish));
            let bound = (cheapest + costs.iter().sum::<Cost>()) as f64 / UNIT as f64;
            if bound > top {
                self.pace *= if bound - top > hoped / 2.0 && planes.len() > 1 { 1.5 } else { 1.0 };
                self.centre.clone_from(&point);
                top = bound;
            } else {
                self.pace *= 0.95;
            }
            if top > goal {
                break;
            }
            hoped = self.step(&mut planes, &mut point) - top;
            meter.spend(planes.len() * 100)?;
            if hoped < 0.03 * (goal + 1.0 - top) {
                break;
            }
        }
        let weighted = planes.into_iter().filter(|plane| plane.weight > 0.0);
        Ok(weighted.map(|plane| (plane.weight, plane.path)).collect())
    }

    fn add_plane(&self, planes: &mut Vec<Plane>, path: Path) {
        let mut visits = [0.0; 256];
        path.iter().for_each(|&(stop, _)| visits[usize::from(stop)] += 1.0);
        let slope: Vec<f64> = self.required.iter().map(|&stop| 1.0 - visits[stop]).collect();
        let mut dots: Vec<f64> = planes.iter().map(|plane| dot(&plane.slope, &slope)).collect();
        planes.iter_mut().zip(&dots).for_each(|(plane, &dot)| plane.dots.push(dot));
        dots.push(dot(&slope, &slope));
        let length = path.iter().map(|&(_, leg)| f64::from(leg)).sum();
        planes.push(Plane { path, length, slope, dots, weight: f64::from(planes.is_empty()) });
    }

    /// Moves weight from the highest planes to the lowest until they are level, leaves `point`
    /// where that is, and returns their height there.
    fn step(&self, planes: &mut [Plane], point: &mut [f64]) -> f64 {
        let weights: Vec<f64> = planes.iter().map(|plane| plane.weight).collect();
        let height = |plane: &Plane| {
            plane.length + dot(&plane.slope, &self.centre) + self.pace * dot(&plane.dots, &weights)
        };
        let mut heights: Vec<f64> = planes.iter().map(height).collect();
        for _ in 0..60 {
            let (mut low, mut high, mut lowest, mut highest) = (0, 0, f64::MAX, f64::MIN);
            for (index, (plane, &height)) in planes.iter().zip(&heights).enumerate() {
                if height < lowest {
                    (low, lowest) = (index, height);
                }
                if plane.weight > 0.0 && height > highest {
                    (high, highest) = (index, height);
                }
            }
            if highest - lowest < 0.05 {
                break;
            }
            let (from, to) = (&planes[high], &planes[low]);
            let apart = from.dots[high] + to.dots[low] - 2.0 * from.dots[low];
            let shift = from.weight.min((highest - lowest) / (self.pace * apart));
            for ((height, from), to) in heights.iter_mut().zip(&from.dots).zip(&to.dots) {
                *height += self.pace * shift * (to - from);
            }
            planes[high].weight -= shift;
            planes[low].weight += shift;
        }
        point.copy_from_slice(&self.centre);
        for plane in planes.iter().filter(|plane| plane.weight > 0.0) {
            for (price, slope) in point.iter_mut().zip(&plane.slope) {
                *price += self.pace * plane.weight * slope;
            }
        }
        planes.iter().zip(heights).map(|(plane, height)| plane.weight * height).sum()
    }
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}
