"""Tables to charts, pages, bulletins and exports."""
