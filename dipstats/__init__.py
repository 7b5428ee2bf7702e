"""The statistics and ratings database of the Diplomacy hobby."""
