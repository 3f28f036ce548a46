"""What the front ends share: words, colors, pictures, plots and analysis."""
