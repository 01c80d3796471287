import matplotlib
import pytest
from matplotlib.ticker import PercentFormatter

from boxgames_core.scene import plot


def test_ticks_get_the_languages_decimal_mark_and_the_style_stays_ours():
    before, axes = dict(matplotlib.rcParams), []

    def draw(ax):
        axes.append(ax)
        ax.set(xticks=[-0.5, 0, 0.25], yticks=[0, 0.5])
        ax.twinx().set_yticks([0, 20_000])
        plot.percent_axis(ax.yaxis, "de")

    plot.Easel("de").paint(draw)
    assert [tick.get_text() for tick in axes[0].get_xticklabels()] == ["−0,5", "0", "0,25"]
    assert axes[0].figure.axes[1].get_yticklabels()[1].get_text() == "20.000"
    assert axes[0].get_yticklabels()[1].get_text() == "50\xa0%"
    assert dict(matplotlib.rcParams) == before


def test_a_redraw_with_a_longer_title_and_wider_ticks_still_fits():
    easel, axes = plot.Easel(), []
    long = (
        "Take the double while you win one game in four, and drop it when you win fewer than that"
    )
    for title, top in (("Short", 1), (long, 5_000_000)):

        def draw(ax, title=title, top=top):
            axes.append(ax)
            ax.set(title=title, ylim=(0, top), ylabel="Points")

        picture = easel.paint(draw)
    assert picture.title == long
    with matplotlib.rc_context(plot.STYLE):
        box = axes[-1].get_tightbbox()
        title = axes[-1].title.get_window_extent()
    width, height = picture.image.size
    assert min(box.x0, title.x0) >= 0 and max(box.x1, title.x1) <= width and title.y1 <= height


def test_a_redraw_with_as_many_but_wider_letters_still_fits():
    easel, axes = plot.Easel(), []
    for name in "Lilli Till", "Emma Womma":

        def draw(ax, name=name):
            axes.append(ax)
            ax.barh(name, 1)
            ax.set_ylabel("Pupil")

        easel.paint(draw, dpi=50)
    assert axes[-1].yaxis.label.get_window_extent().x0 >= 0


def painted(draw, language="en", panels=1, **options):
    axes = []
    picture = plot.Easel(language, panels=panels).paint(
        lambda ax: (axes.append(ax), draw(ax)), dpi=50, **options
    )
    return picture, axes[-1]


def words(texts):
    return [text.get_text() for text in texts]


@pytest.mark.parametrize("formatter", [PercentFormatter(1, decimals=1), "{x:.1%}"])
def test_ordinary_formatters_and_bar_labels_speak_the_language(formatter):
    def draw(ax):
        ax.bar_label(ax.bar("ab", [0.25, 1.125]))
        ax.text(0, 0.5, "1.000")
        ax.set_yticks([0.125])
        ax.yaxis.set_major_formatter(formatter)

    picture, ax = painted(draw, "de")
    assert picture.labels == ("0,25", "1,125", "1.000")
    assert words(ax.get_yticklabels()) == ["12,5\xa0%"]


def test_percentages_have_no_needless_zeros():
    def draw(ax):
        ax.set(xticks=[0.1, 0.2], xlim=(0, 0.3), yticks=[0.1, 0.125], ylim=(0.1, 0.13))
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_formatter(PercentFormatter(1))

    _, ax = painted(draw)
    assert words(ax.get_xticklabels() + ax.get_yticklabels()) == ["10%", "20%", "10.0%", "12.5%"]


def test_on_a_phone_ticks_are_thinned_and_words_wrapped():
    def draw(ax):
        ax.bar(range(1, 25), range(24))
        ax.set_xticks(range(1, 25), range(1, 25))
        ax.set(title="Long words " * 6, xlabel="More of them " * 6)

    picture, ax = painted(draw, narrow=True)
    assert (picture.inches, picture.clashes) == (5.2, ()) and plot.is_narrow(ax)
    assert words(ax.get_xticklabels()) == list(map(str, range(2, 25, 2)))


@pytest.mark.parametrize("names", [["one two three", "four five six"] * 2, ["Backgammon"] * 6])
def test_no_name_of_a_bar_is_left_out(names):
    picture, ax = painted(lambda ax: ax.set_xticks(range(len(names)), names), narrow=True)
    assert [name.replace("\n", " ") for name in words(ax.get_xticklabels())] == names
    assert (picture.inches, picture.clashes) == (5.2, ())


def test_panels_stand_one_above_the_other_on_a_phone():
    _, (first, second) = painted(lambda axes: None, panels=2, narrow=True)
    assert first.bbox.y0 > second.bbox.y1


def test_a_figure_is_only_as_narrow_as_its_words_allow():
    def draw(ax):
        ax.axis("off")
        ax.text(0, 0.5, "The left-hand words")
        ax.text(0.4, 0.5, "Others")

    picture, _ = painted(draw, narrow=True)
    assert (picture.inches, picture.clashes) == (6.4, ("The left-hand words", "Others"))
