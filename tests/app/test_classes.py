from tests.app.driver import App

PETS = "/classes?data=cat:5,dog:2,bird:0"


def test_an_unseen_class():
    app = App(f"{PETS}&alpha=2&class=bird")
    assert (app.stats["MLE of “bird”"], app.stats["MAP"]) == ("0.000", "0.100")
    assert "MAP: 0.600, 0.300, 0.100" in app.chart_text


def test_one_alpha_for_each_class_on_the_simplex():
    app = App(f"{PETS}&view=simplex").set("segmented_control", "Prior", True).set("slider", "α for cat", 20.0)
    assert "alpha=20,2,2" in app.link and "MAP 0.857, 0.107, 0.0357" in app.chart_text


def test_the_joint_map_is_a_line_of_its_own():
    assert "Joint MAP 0.600" in App(f"{PETS}&view=marginal").chart_text


def test_alphas_that_do_not_match_are_kept_and_explained():
    app = App(f"{PETS}&alpha=20,2,2").set("text_area", "Counts", "a: 1, b: 1")
    assert "2 classes but 3 values" in app.chart_text
    assert app.set("text_input", "α for each", "3,1").stats["MAP"] == "0.750"


def test_one_switch_reads_numbers_as_labels():
    app = App("/classes").set("text_area", "Counts", "1 3 3 2")
    assert app.state["data"].counts == (1, 3, 3, 2)
    assert app.set("toggle", "Read the numbers", True).state["data"].counts == (1, 2, 1)


def test_index_and_one_hot_losses_agree():
    assert App(f"{PETS}&view=training").text.count("4.962") == 2  # −5 log 0.6 − 2 log 0.3


def test_a_thousand_classes_show_a_page_and_share_their_settings():
    app = App("/classes?alpha=3").set("text_area", "Counts", "\n".join(f"kind {k}: {k}" for k in range(1000)))
    assert "Classes 991 to 1,000 of 1,000" in app.text
    assert "omitted=data" in app.link and app.state.link.left_out
    opened = App(app.link)
    assert "leaves out “data”" in opened.messages and opened.state["alpha"] == (3,)
    link = app.link
    assert app.go("/coin").go(link).state["data"].n == 499_500  # coming back keeps what no link holds
