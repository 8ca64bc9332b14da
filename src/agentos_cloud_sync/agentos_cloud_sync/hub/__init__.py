"""The fleet hub: an HTTP service that passes knowledge between the robots of a site."""
