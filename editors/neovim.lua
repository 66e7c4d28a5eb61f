-- Starts `proscenium lsp` for .dui files. Put it in your init.lua. It needs Neovim 0.8 or later.
vim.filetype.add({ extension = { dui = "dui" } })
vim.api.nvim_create_autocmd("FileType", {
    pattern = "dui",
    callback = function()
        vim.bo.commentstring = "// %s"
        vim.lsp.start({ name = "proscenium", cmd = { "proscenium", "lsp" }, root_dir = vim.fn.getcwd() })
    end,
})
