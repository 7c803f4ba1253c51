def pieces(answer):
    """What `static/map.js` makes of the server's answer."""
    columns = {kind: list(map(iter, own)) for kind, own in answer["columns"].items()}
    return [[kind, *map(next, columns[kind][:count])] for kind, count in answer["add"]]
