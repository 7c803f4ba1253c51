"""Maps and handouts, and showing things to the players."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from adventures import lookups
from adventures.editing import sections
from adventures.importing import originals
from adventures.maps import pictures, proposals
from adventures.maps.forms import PictureForm, PinForm
from adventures.models import Adventure, Picture
from adventures.play import showing, whereabouts
from adventures.play.views.page import redrawn
from campaigns import access
from campaigns.history import shelf, steps
from campaigns.models import Membership
from readers import pdf
from rules import limits
from rules.errors import Illegal
from web import fields, paging, replies
from web.fields import posted

_THUMBNAILS, _THUMBNAIL_SIDE = 24, 200


def _webp(data: bytes | memoryview) -> HttpResponse:
    headers = {"Cache-Control": "private, max-age=3600"}
    return HttpResponse(bytes(data), pictures.CONTENT_TYPE, headers=headers)


@access.gm.page
def picture(request: HttpRequest, seat: Membership, picture_id: int) -> HttpResponse:
    return _webp(lookups.picture(seat, picture_id).data)


@require_safe
def shown(request: HttpRequest, token: str) -> HttpResponse:
    """The display has no sign-in. A picture has a token only once the GM has shown it."""
    data = Picture.objects.filter(token=token).values_list("data", flat=True).first()
    if data is None:
        raise Http404("That picture has been deleted. Pick another.")
    return _webp(data)


def _module(adventure: Adventure) -> bytes | None:
    path = originals.find(adventure.upload)
    data = path.read_bytes() if path else b""
    return data if pdf.is_pdf(data) else None


def _pages(request: HttpRequest, module: bytes) -> tuple[range, int]:
    """Those to offer, and how many there are."""
    count = pdf.page_count(module)
    first = max(1, min(paging.number_in(request, "from", 1), count))
    return range(first, min(first + _THUMBNAILS, count + 1)), count


@access.gm.page
def thumbnails(request: HttpRequest, seat: Membership, adventure_id: int) -> HttpResponse:
    module = _module(lookups.adventure(seat, adventure_id))
    if module is None:
        raise Illegal("This adventure's PDF is not on this server. Upload a picture.")
    small = pdf.render_pages(module, _pages(request, module)[0], _THUMBNAIL_SIDE)
    return _webp(pictures.strip(small, _THUMBNAIL_SIDE))


@access.gm.long_form
def add(
    request: HttpRequest, seat: Membership, adventure_id: int = 0, section_id: int = 0
) -> HttpResponse:
    """With a section, as its map."""
    section = lookups.section(seat, section_id) if section_id else None
    adventure = section.adventure if section else lookups.adventure(seat, adventure_id)
    form = PictureForm(posted(request), request.FILES or None, adventure, for_map=bool(section))
    module = _module(adventure)
    if not form.is_bound:
        pages, count = _pages(request, module) if module else (range(0), 0)
        context = {"adventure": adventure, "pages": pages, "side": _THUMBNAIL_SIDE}
        context["starts"] = range(1, count + 1, _THUMBNAILS)
        title = f"A map for {section}" if section else "Add a picture"
        template = "adventures/pick-picture.html"
        return replies.dialog(request, title, form, "Use it", template, **context)
    kept = form.checked().get("kept")
    new = None if kept else form.picture(module, keyed=bool(section))
    keys = proposals.keys_on(new.labels if new else ())
    pins = proposals.pins_for(section.rooms.only("key", "also") if section else (), keys)
    plan = proposals.plan_for(new.webp if new else b"", list(pins.values()))

    def keep(seat: Membership) -> HttpResponse:
        within = lookups.adventure(seat, adventure.pk)
        if new:
            chosen = pictures.add(within, new.name, new.webp)
        else:
            chosen = lookups.picture(seat, int(kept or 0))
        if section:
            sections.set_map(lookups.section(seat, section_id), chosen)
            proposals.apply(section, chosen, pins, plan)
        told = f"Keys on the map pinned {len(pins)} of the rooms." if pins else ""
        return replies.done(request, told, then=(section or adventure).get_absolute_url())

    return access.gm.apply(request, seat, keep)


@access.gm.action
def delete(request: HttpRequest, seat: Membership, picture_id: int) -> HttpResponse:
    doomed, on_show = lookups.picture(seat, picture_id), whereabouts.of(seat.campaign).shown
    if on_show and doomed.token and on_show.picture == doomed.token:
        showing.take_down(seat.campaign)
    steps.label(f"Deleting {doomed}")
    Picture.hide(Picture.objects.filter(pk=doomed.pk), shelf.of_this_step())
    return replies.done(request)


@access.gm.action
def pin(request: HttpRequest, seat: Membership) -> HttpResponse:
    """With no place, the pin is taken off."""
    form = PinForm(request.POST)
    room = lookups.room(seat, form.checked()["room"])
    return redrawn(request, seat, proposals.pin(room, form.pin()))


@access.gm.action
def show(request: HttpRequest, seat: Membership) -> HttpResponse:
    """A passage in `text` or a `picture`. With neither, what is shown is taken down."""
    text = fields.tidy_text(request.POST.get("text", "").replace("\0", ""))
    picture_id = request.POST.get("picture", "")
    if len(text) > limits.NOTES:
        raise Illegal(f"A passage to show has at most {limits.NOTES:,} characters.")
    if text:
        showing.passage(seat.campaign, text)
    elif fields.WHOLE.fullmatch(picture_id):
        showing.picture(seat.campaign, lookups.picture(seat, int(picture_id)))
    else:
        showing.take_down(seat.campaign)
    return redrawn(request, seat)
