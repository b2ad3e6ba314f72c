//! What the worker hands in: a store for tables, the memory, and a place to show progress.

use std::ops::ControlFlow;
use std::time::Duration;

use wasm_bindgen::prelude::*;
use zombie_dice::Table;
use zombie_dice::frontend::{Host, TableKey};
use zombie_dice::progress::Progress;

use crate::clock;

#[wasm_bindgen(typescript_custom_section)]
const DEVICE: &str = "export interface Device {
    keepTable(name: string, bytes: Uint8Array<ArrayBuffer>): void;
    usableMemory(): number;
    report(work: string, done: number): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Device")]
    #[derive(Clone)]
    pub type Device;

    #[wasm_bindgen(method, js_name = keepTable)]
    fn keep_table(this: &Device, name: String, bytes: Vec<u8>);

    #[wasm_bindgen(method, js_name = usableMemory)]
    fn usable_memory(this: &Device) -> f64;

    #[wasm_bindgen(method)]
    fn report(this: &Device, work: &str, done: f64);
}

impl Device {
    /// The page cancels work by ending the worker, so this never does.
    pub fn show(&self, progress: Progress) -> ControlFlow<()> {
        self.report(progress.work.name(), progress.done);
        ControlFlow::Continue(())
    }
}

/// The browser's store answers only later, so the worker looks for stored tables itself, before it asks anything.
impl Host for Device {
    fn keep_table(&self, key: &TableKey, table: &Table) {
        Device::keep_table(self, key.file_name(), table.to_bytes());
    }

    fn usable_memory(&self) -> Option<u64> {
        Some(Device::usable_memory(self) as u64)
    }

    fn clock(&self) -> Option<Duration> {
        Some(clock::now())
    }
}
