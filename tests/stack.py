def roomy(function):
    """Gives a function so large a frame that all of its callees fit in the block that holds it.

    Python otherwise maps 16 kB for frames and unmaps it whenever the depth crosses a block's
    edge, which deep templates and queries do for a twentieth of their time.
    """
    function.__code__ = function.__code__.replace(co_stacksize=70_000)
    return function
