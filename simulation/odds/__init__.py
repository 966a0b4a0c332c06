"""Many deals at once: their facts, surveys and the deal finder."""
