// Diagrams to edit. Each has what its type offers: nesting, parallel edges, loops, long labels and odd names.
export const sources = {
  flowchart: [
    `flowchart LR
      user((User)) -->|asks| cdn
      subgraph edge[Edge network]
        cdn --> lb{Healthy?}
      end
      subgraph back["Back end (EU)"]
        api[API] -.->|reads| db[(Postgres)]
        subgraph Slow work
          worker --> done(((Done)))
          worker -->|retries| worker
        end
      end
      lb -->|yes| api
      lb -->|yes| api
      lb ==>|no| back
      api --- worker
      api --> log["A label that is long enough for the layout to break it into lines"]`,
    `---
title: Orders
---
%% Not a sequenceDiagram.
graph TD
      a & b --> c["订单 #quot;new#quot;"]
      subgraph one
        subgraph two
          subgraph three[A title that is much wider than the subgraphs around it]
            a
          end
          b
        end
      end
      subgraph other
        a_b <--> cache
      end
      one --> other
      c --o cache`,
  ],
  sequence: [
    `sequenceDiagram
      autonumber
      actor U as The user
      participant W as Web app
      actor Admin
      U->>+W: log in
      W->>W: check
      alt is known
        W-->>U: ok
        loop each minute
          U-)W: ping
        end
      else
        W-xAdmin: alert
      end
      W-->>-U: ok
      Admin->>U: welcome`,
    `sequenceDiagram
      box Inside
        participant api
        participant db as Postgres
      end
      Mobile app->>api: ping
      Note over api,db: One transaction
      api->>db: read
      db-->>api: rows
      api->>db: read
      Note right of db: Slow
      opt
        api-->>Mobile app: pong
      end`,
    `sequenceDiagram
      par
        loop again
          loop again
            a->>b: loop again
          end
        end
      and a condition that is far wider than the two participants under it
        rect rgb(240, 240, 200)
          b->>b: [own]
        end
      and
        critical lock
          b->>c: take
        option busy
        option busy
          break 50% #59; gone
            c->>a: stop
          end
        end
      end
      alt again
        a->>c: end
      else
        c->>a: else
      end`,
  ],
  class: [
    `classDiagram
      namespace Zoo {
        class Animal {
          <<abstract>>
          +int age
          +eat(food) bool
        }
        class Duck
      }
      namespace Staff {
        class Keeper["Zoo keeper"]
      }
      class Pen~T~ {
        -List~T~ animals
      }
      Animal <|-- Duck
      Keeper "1" --> "many" Animal : feeds
      Keeper ..> Animal : counts
      Pen o-- Animal
      Keeper --> Keeper : trains
      note for Duck "Can fly"`,
  ],
  er: [
    `erDiagram
      CUSTOMER ||--o{ ORDER : places
      CUSTOMER |o..o{ ORDER : "pays as guest"
      ORDER ||--|{ LINE-ITEM : has
      "Gift card" }o--o| CUSTOMER : of
      CUSTOMER |o--o{ CUSTOMER : refers
      p["Product"]
      p ||--o{ LINE-ITEM : in
      CUSTOMER {
        string name PK "as given"
        string mail
        int age
      }`,
  ],
  state: [
    `stateDiagram-v2
      [*] --> cold_start
      cold_start --> Idle : warm
      Idle : Waiting for work
      state check <<choice>>
      Idle --> check
      check --> Busy : some
      check --> Idle : none
      state Busy {
        [*] --> Reading
        Reading --> Writing
        state Writing {
          [*] --> Flush
          Flush --> Flush : again
        }
        Writing --> [*]
      }
      Busy --> [*]
      note right of Idle : Cheap`,
  ],
};
