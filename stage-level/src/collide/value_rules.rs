use crate::{IntGrid, LevelError, Solidity, Tile, TileRules, ValueInfo};

/// Which values of an [`IntGrid`] are solid. Make it once, and keep it: it serves every level of a
/// project. Zero is always open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueRules(pub(crate) TileRules);

impl ValueRules {
    /// Every value is solid.
    pub fn all_solid() -> Self {
        Self(TileRules::all_solid())
    }

    /// These values are solid, those are one-way, and the rest are open. One-way comes first.
    pub fn by_value(solid: &[u16], one_way: &[u16]) -> Self {
        let solid = solid.iter().map(|&value| (value, Solidity::Solid));
        Self::from_pairs(solid.chain(one_way.iter().map(|&value| (value, Solidity::OneWay))))
    }

    /// As [`by_value`](Self::by_value), by the names of values or of their groups. A name that the
    /// grid does not know is an error.
    pub fn by_name(grid: &IntGrid, solid: &[&str], one_way: &[&str]) -> Result<Self, LevelError> {
        let infos = grid.infos();
        let values = |names: &[&str]| {
            let mut values = Vec::new();
            for &name in names {
                let before = values.len();
                let named = infos
                    .iter()
                    .filter(|info| info.name == name || info.group == name);
                values.extend(named.map(|info| info.value));
                if name.is_empty() || values.len() == before {
                    let known = infos.iter().flat_map(|info| [&info.name, &info.group]);
                    return Err(LevelError::not_found("IntGrid value", name, known));
                }
            }
            Ok(values)
        };
        Ok(Self::by_value(&values(solid)?, &values(one_way)?))
    }

    /// These values are solid, and the rest are open.
    pub fn solid_by_value(values: &[u16]) -> Self {
        Self::by_value(values, &[])
    }

    /// As [`by_name`](Self::by_name), with nothing one-way.
    pub fn solid_by_name(grid: &IntGrid, names: &[&str]) -> Result<Self, LevelError> {
        Self::by_name(grid, names, &[])
    }

    /// Asks `rule` once about each value that the grid knows. Other values are open.
    pub fn from_fn(grid: &IntGrid, mut rule: impl FnMut(&ValueInfo) -> Solidity) -> Self {
        Self::from_pairs(grid.infos().iter().map(|info| (info.value, rule(info))))
    }

    /// The rule for one value.
    pub fn solidity(&self, value: u16) -> Solidity {
        match value {
            0 => Solidity::Open,
            _ => self.0.solidity(Tile::new(value.into())),
        }
    }

    fn from_pairs(pairs: impl Iterator<Item = (u16, Solidity)>) -> Self {
        let mut table = Vec::new();
        for (value, solidity) in pairs {
            let index = usize::from(value);
            table.resize(table.len().max(index + 1), Solidity::Open);
            table[index] = solidity;
        }
        Self(TileRules::from_table(vec![table]))
    }
}
