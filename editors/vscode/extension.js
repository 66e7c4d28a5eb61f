// Starts `proscenium lsp` when a .dui file is opened.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
    const server = { command: workspace.getConfiguration("proscenium").get("command"), args: ["lsp"] };
    client = new LanguageClient("proscenium", "Proscenium", server, { documentSelector: [{ language: "dui" }] });
    return client.start();
};

exports.deactivate = () => client?.stop();
