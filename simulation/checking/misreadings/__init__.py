"""The known ways to get the rules wrong, each as the one small change that it makes to them."""
