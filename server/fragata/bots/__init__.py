"""Students' bots: `fragata bot` and `fragata arena`. `docs/bots.md` is their manual."""
