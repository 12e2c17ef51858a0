"""The browser side, shared by every game: the widget, drawing, menus and sound."""
