use clap::Parser;

fn main() -> anyhow::Result<()> {
    fivefold::bot::Cli::parse().run()
}
