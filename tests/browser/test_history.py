import re

from playwright.sync_api import expect

from tests.harness.dabhand import skill_md

MONTH_END = """skill month_end {
  input: region (string) = "North"
  output: note (string)
  parallel {
    step look { tool: list_files }
    step rates {
      tool: read_file
      args: { path: "rates.txt" }
      retry: { max_attempts: 2, delay: 0s }
      fallback: { value: null }
    }
  }
  if region in ["North", "South"] {
    for team in ["Ann", "Bo"] max 9 {
      approval sign_off { message: f"Send it to {team}?" }
    }
    set note = "sent"
  } else {
    step keep { tool: list_files }
    set note = "kept"
  }
}"""


def region(tab, name):
    return tab.page.get_by_role("region", name=name, exact=True)


def node(tab, name):
    return region(tab, "Workflow").get_by_role("button", name=re.compile(name))


def test_a_run_is_found_followed_on_its_graph_answered_and_compared(tab, server, chat):
    page = tab.page
    server.add_skill("month-end", {"SKILL.md": skill_md("month-end"), "workflow.skill": MONTH_END})
    earlier = chat.run("month-end", region="East")["id"]
    tab.open(server)
    tab.follow("Runs")
    page.get_by_label("Search runs").fill("month-end")
    rows = page.get_by_role("main").get_by_role("listitem")
    expect(rows).to_have_count(1)
    run = server.post(f"{chat.path}/workflows", skill="month-end")["run"]
    server.question(run)
    page.get_by_label("State").select_option("Waiting for you")
    expect(rows).to_have_text([re.compile(r"Month end \(region: North\).*Waiting for you")])
    rows.get_by_role("link").click()

    expect(node(tab, "Done: If region is one of “North”, “South”")).to_be_visible()
    expect(node(tab, "^Keep .* Skipped:")).to_be_visible()
    expect(node(tab, "^Rates")).to_contain_text("Attempt 2 of 2")
    tab.press("Approve")
    expect(node(tab, "^For each team")).to_contain_text("1 of 2")
    expect(node(tab, "^Sign off")).to_contain_text("Waiting for you")
    expect(page.get_by_role("form", name="Needs your approval")).to_contain_text("to Bo?")
    tab.check_looks()
    tab.press("Approve")
    expect(page.get_by_role("button", name="Outputs")).to_contain_text("Note: sent")
    expect(region(tab, "Timeline").get_by_role("img", name="Done:")).to_have_count(3)

    node(tab, "^Rates").press("Enter")
    expect(tab.dialog.get_by_role("img", name="Failed:")).to_have_count(2)
    tab.dialog.get_by_role("button", name="Attempt 2").click()
    expect(tab.dialog.get_by_role("figure", name="Given")).to_contain_text("Path: rates.txt")
    page.keyboard.press("Escape")
    tab.press("Compare…")
    before = tab.dialog.get_by_role("link", name="The run before")
    expect(before).to_have_attribute("href", f"#/runs/{earlier}/{run}")


def test_a_workflow_is_started_mended_in_place_and_drawn_as_it_is_typed(tab, server):
    page, graph, problems = tab.page, region(tab, "Graph"), region(tab, "Problems")
    tab.open(server)
    page.goto(f"{server.url}/#/library/new")
    page.get_by_label("Name", exact=True).fill("Welcome note")
    page.get_by_role("radio", name="Workflow").check()
    tab.press("Open the editor")
    expect(graph.get_by_role("button", name="Give")).to_be_visible()

    code = page.get_by_role("textbox", name="workflow.skill")
    tab.rewrite(code, "skill welcome_note {\n  step look { tool: list_fils }\n}")
    expect(code.locator(".cm-lintRange-error")).to_have_text("list_fils")
    expect(code).to_contain_text("Did you mean 'list_files'?")
    problems.get_by_role("button", name="line 2, column 21").click()
    page.keyboard.type("choose_")
    page.get_by_role("option", name="choose_files").click()
    expect(problems).to_have_text("No problems")
    expect(graph.get_by_role("button")).to_have_text("Look Choose files")

    page.keyboard.press("Control+s")
    expect(page.get_by_text("Version 2 is saved")).to_be_visible()
    tab.follow("Back to the skill")
    expect(node(tab, "^Look")).to_be_visible()
    expect(region(tab, "Workflow")).to_contain_text("Read the drive’s files")
