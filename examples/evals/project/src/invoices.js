import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Answers GET /invoice?file=2024-001.pdf for a customer who is logged in. */
export async function sendInvoice(request, response, { customerId, dataDir }) {
  const file = new URL(request.url, 'http://localhost').searchParams.get('file') ?? '';
  try {
    const bytes = await readFile(join(dataDir, 'invoices', String(customerId), file));
    response.writeHead(200, { 'content-type': 'application/pdf' }).end(bytes);
  } catch {
    response.writeHead(404).end();
  }
}
