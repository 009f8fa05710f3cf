use std::collections::BTreeMap;

use super::{Lock, Storage};
use crate::SaveError;

#[derive(Debug, Default)]
pub(crate) struct Memory(pub(crate) BTreeMap<String, Vec<u8>>);

impl Storage for Memory {
    fn describe(&self, file: &str) -> String {
        file.into()
    }

    fn files(&self) -> Result<Vec<String>, SaveError> {
        Ok(self.0.keys().cloned().collect())
    }

    fn read(&self, file: &str) -> Result<Option<Vec<u8>>, SaveError> {
        Ok(self.0.get(file).cloned())
    }

    fn lock(&self) -> Result<Lock, SaveError> {
        Ok(Box::new(()))
    }

    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), SaveError> {
        self.0.insert(file.into(), bytes.into());
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), SaveError> {
        if let Some(bytes) = self.0.remove(from) {
            self.0.insert(to.into(), bytes);
        }
        Ok(())
    }

    fn remove(&mut self, file: &str) -> Result<(), SaveError> {
        self.0.remove(file);
        Ok(())
    }
}
