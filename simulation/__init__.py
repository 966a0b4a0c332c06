"""The games themselves: cards, rules and judge formats. No Flask, and no printing."""
