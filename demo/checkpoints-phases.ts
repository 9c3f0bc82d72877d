export interface DemoPhase {
  number: number;
  name: string;
  estimated: number;
  actual: number;
  tasks: { name: string; subject: string; files: Record<string, string> }[];
}

const server = (...routes: string[]): string => `import { createServer } from 'node:http';
${routes.map((name) => `import { ${name} } from './${name}.js';\n`).join('')}
const routes = { ${['health: () => ({ ok: true })', ...routes].join(', ')} };

createServer(async (request, response) => {
  const route = routes[request.url.split('/')[1]];
  response.statusCode = route ? 200 : 404;
  response.end(JSON.stringify(await route?.(request)));
}).listen(3000);
`;

const orders = (...steps: string[]): string => `import { json } from 'node:stream/consumers';
import { store } from './store.js';

export async function orders(request) {
  const order = await json(request);
${steps.map((step) => `  ${step}\n`).join('')}  return store.add('orders', { ...order, status: 'open' });
}
`;

const VALIDATE = "if (!order.items?.length) throw new Error('An order needs at least one item');";

export const PHASES: DemoPhase[] = [
  {
    number: 1,
    name: 'Setup',
    estimated: 0.4,
    actual: 0.35,
    tasks: [
      {
        name: 'Create the package',
        subject: 'chore(setup): create the package',
        files: { 'package.json': '{\n  "name": "order-service",\n  "type": "module"\n}\n', '.gitignore': '.env\n' },
      },
      {
        name: 'Serve a health check',
        subject: 'feat(server): serve a health check',
        files: { 'src/server.js': server() },
      },
    ],
  },
  {
    number: 2,
    name: 'Database',
    estimated: 0.75,
    actual: 0.82,
    tasks: [
      {
        name: 'Design the schema',
        subject: 'feat(db): add the orders table',
        files: {
          'db/schema.sql':
            'CREATE TABLE orders (\n  id INTEGER PRIMARY KEY,\n  status TEXT NOT NULL,\n  cents INTEGER NOT NULL\n);\n',
        },
      },
      {
        name: 'Write the store',
        subject: 'feat(db): read and write rows',
        files: {
          'src/store.js':
            'const tables = { orders: [] };\n\nexport const store = {\n  add: (table, row) => ({ id: tables[table].push(row) }),\n  get: (table, id) => tables[table][id - 1],\n  all: (table) => tables[table],\n};\n',
        },
      },
    ],
  },
  {
    number: 3,
    name: 'Orders API',
    estimated: 1,
    actual: 0.98,
    tasks: [
      {
        name: 'Take orders',
        subject: 'feat(api): take orders',
        files: { 'src/orders.js': orders(), 'src/server.js': server('orders') },
      },
      {
        name: 'Validate orders',
        subject: 'feat(api): refuse empty orders',
        files: { 'src/orders.js': orders(VALIDATE) },
      },
    ],
  },
  {
    number: 4,
    name: 'Payments',
    estimated: 1.2,
    actual: 1.1,
    tasks: [
      {
        name: 'Learn of payments',
        subject: 'feat(payments): receive the provider’s webhook',
        files: {
          'src/payments.js':
            "import { json } from 'node:stream/consumers';\nimport { store } from './store.js';\n\nexport async function payments(request) {\n  const { orderId } = await json(request);\n  store.get('orders', orderId).status = 'paid';\n}\n",
        },
      },
      {
        name: 'Wire payments in',
        subject: 'feat(payments): route the webhook',
        files: { 'src/server.js': server('orders', 'payments') },
      },
    ],
  },
  {
    number: 5,
    name: 'Notifications',
    estimated: 0.7,
    actual: 0.94,
    tasks: [
      {
        name: 'Write the receipt',
        subject: 'feat(mail): add the receipt',
        files: { 'templates/receipt.txt': 'Thank you for order {id}.\n\nWe will write again when it ships.\n' },
      },
      {
        name: 'Require an address',
        subject: 'feat(mail): require an email address',
        files: {
          'src/orders.js': orders(VALIDATE, "if (!order.email) throw new Error('An order needs an email address');"),
        },
      },
    ],
  },
];

/** The first attempt at phase 4. */
export const ABANDONED: DemoPhase = {
  number: 4,
  name: 'Payments',
  estimated: 1.2,
  actual: 2.15,
  tasks: [
    {
      name: 'Learn of payments',
      subject: 'feat(payments): poll the provider',
      files: {
        'src/poller.js':
          "import { store } from './store.js';\n\nexport function poller(isPaid) {\n  setInterval(async () => {\n    for (const order of store.all('orders')) if (await isPaid(order)) order.status = 'paid';\n  }, 1000);\n}\n",
      },
    },
    {
      name: 'Wire payments in',
      subject: 'feat(payments): start the poller',
      files: { 'src/server.js': server('orders', 'poller') },
    },
  ],
};
