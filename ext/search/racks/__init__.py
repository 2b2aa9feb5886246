"""One search for the best score of each of many racks."""
