"""The language server under a real client: headless Neovim, set up with the lines that the manual gives."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from rig import FEATURES, PATIENCE, ROOT, TARGET, cargo, run_checks

LOOK = "resources { Color Gold = #FFC04D }\nstyle Price { Color = @Gold }\n"
# The emoji is two units of UTF-16 and four bytes, so a column that is counted any other way misses its word.
SHOP = 'use "look.dui"\nColumn {\n    Text Cost : Price { Text = "🪙 12"  BorderColor = @Gold  Opacty = 0.5 }\n}\n'

# Debian 12's Neovim is 0.7, which has the same client but lacks `vim.lsp.start`.
OLDER_NEOVIM = """
vim.g.do_filetype_lua = 1
vim.lsp.start = vim.lsp.start or function(config) vim.lsp.buf_attach_client(0, vim.lsp.start_client(config)) end
"""
HELPERS = """
function wait_for(condition) assert(vim.wait(PATIENCE, condition, 10), "it waited in vain") end
function go_to(word) assert(vim.fn.search(word, "cw") > 0) end
function ask(method, more)
    local parameters = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
    local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, parameters, PATIENCE))
    return assert(answer.result, vim.inspect(answer))
end
function line(number) return vim.fn.getline(number) end
vim.cmd("edit shop.dui")
wait_for(function() return #vim.diagnostic.get(0) > 0 end)
"""


def in_neovim(script: str) -> object:
    """Opens the shop in a project of two files, runs some Lua, and returns what that returns."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        for name, text in {"proscenium.toml": "", "look.dui": LOOK, "shop.dui": SHOP}.items():
            (home / name).write_text(text, encoding="utf-8")
        (home / "init.lua").write_text(OLDER_NEOVIM + (ROOT / "editors/neovim.lua").read_text())
        program = f"PATIENCE = {PATIENCE * 1000}\n{HELPERS}\nio.write(vim.json.encode((function() {script} end)()))"
        (home / "check.lua").write_text(program, encoding="utf-8")
        places = {f"XDG_{kind}_HOME": folder for kind in ["CONFIG", "DATA", "STATE", "CACHE"]}
        environment = os.environ | places | {"PATH": f"{TARGET / 'debug'}{os.pathsep}{os.environ['PATH']}"}
        command = ["nvim", "--headless", "-n", "-u", "init.lua", "-c", "luafile check.lua", "-c", "qa!"]
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, encoding="utf-8", timeout=3 * PATIENCE)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)


def a_misspelling_is_underlined_and_its_quick_fix_clears_that() -> None:
    marked, fixed = in_neovim("""
        local fault = vim.diagnostic.get(0)[1]
        local marked = line(3):sub(fault.col + 1, fault.end_col)
        go_to("Opacty")
        local range = vim.lsp.util.make_range_params(0, "utf-16").range
        local action = ask("codeAction", { range = range, context = { diagnostics = {} } })[1]
        vim.lsp.util.apply_workspace_edit(action.edit, "utf-16")
        wait_for(function() return #vim.diagnostic.get(0) == 0 end)
        return { marked, line(3) }
    """)
    assert marked == "Opacty", marked
    assert fixed == SHOP.splitlines()[2].replace("Opacty", "Opacity"), fixed


def a_half_typed_line_is_completed() -> None:
    labels = in_neovim("""
        vim.fn.append(3, "    Button { CornerR ")
        go_to([[CornerR\\zs ]])
        local answer = ask("completion")
        return vim.tbl_map(function(item) return item.label end, answer.items or answer)
    """)
    assert "CornerRadius" in labels, labels


def hover_and_definition_find_the_word_after_an_emoji() -> None:
    hover, place = in_neovim("""
        go_to("BorderColor")
        local hover = ask("hover").contents.value
        go_to("Gold")
        return { hover, ask("definition")[1] }
    """)
    assert "**BorderColor** takes a colour" in hover, hover
    assert place["uri"].endswith("/look.dui") and place["range"]["start"] == {"line": 0, "character": 18}, place


def a_rename_reaches_a_file_that_is_not_open() -> None:
    shop, look = in_neovim("""
        go_to("Gold")
        vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "Coin" }), "utf-16")
        return { line(3), table.concat(vim.fn.getbufline("look.dui", 1, "$"), "\\n") }
    """)
    assert shop == SHOP.splitlines()[2].replace("Gold", "Coin"), shop
    assert look == LOOK.replace("Gold", "Coin").strip(), look


def a_buffer_is_formatted() -> None:
    text = in_neovim("""
        vim.cmd("%left")
        local edits = ask("formatting", { options = { tabSize = 4, insertSpaces = true } })
        vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), "utf-16")
        return table.concat(vim.fn.getline(1, "$"), "\\n")
    """)
    assert text.strip() == SHOP.strip(), text


cargo("build", "--locked", "--quiet", "--features", FEATURES, "--bin", "proscenium")
run_checks([
    a_misspelling_is_underlined_and_its_quick_fix_clears_that,
    a_half_typed_line_is_completed,
    hover_and_definition_find_the_word_after_an_emoji,
    a_rename_reaches_a_file_that_is_not_open,
    a_buffer_is_formatted,
])
