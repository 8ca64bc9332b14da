Step[] steps
