import { soulPersona } from '@agentworkforce/soul';
import { loadCatalog, resolveSelector } from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import { printDiagnostics } from '../output.js';
import { renderCanvasPage } from '../pages/canvas-page.js';
import { addPageFlags, type PageFlags, savePage } from '../pages/save.js';
import { routingOptions } from '../routing-flags.js';
import { readAccountStatus } from '../spend/account.js';

export function define(command: Command): void {
  addPageFlags(command.argument('<persona>'), '<id>-canvas.html').action((selector: string, flags: PageFlags) => {
    const catalog = loadCatalog();
    const resolution = resolveSelector(catalog, selector, routingOptions({}));
    const persona = soulPersona(resolution, catalog.locations, (problem) => printDiagnostics([problem]));
    const page = renderCanvasPage(resolution, persona, readAccountStatus(resolution, catalog.locations)?.vitality);
    savePage(page, `${persona.id}-canvas.html`, flags);
  });
}
