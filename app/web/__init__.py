"""What every feature needs from HTTP: errors, paging, limits, headers, streams and pages."""
