mod packer;
mod reading;
mod reloading;
